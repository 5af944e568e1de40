; Exports: looptree_race looptree_clock
; Made from race.c by tools/generate_runtime.py.

%looptree.race.struct.anon = type { i64, i64, i64, i64, i64, i64, i64, i64, [2 x i64], i64, i32, i8, [35 x i8] }
%looptree.race.struct.Time = type { i64, i64 }

@looptree.race.races = internal global [256 x %looptree.race.struct.anon] zeroinitializer, align 64

define i64 @looptree_race(i64 noundef %0, i64 noundef %1, i64 noundef %2) local_unnamed_addr noinline nounwind {
  %4 = alloca %looptree.race.struct.Time, align 8
  %5 = alloca %looptree.race.struct.Time, align 8
  %6 = alloca %looptree.race.struct.Time, align 8
  %7 = tail call ptr @llvm.returnaddress(i32 0)
  %8 = ptrtoint ptr %7 to i64
  %9 = shl i64 %0, 48
  %10 = add i64 %9, %8
  %11 = mul i64 %8, 796704537621
  %12 = lshr i64 %11, 32
  %13 = and i64 %12, 255
  %14 = getelementptr inbounds [256 x %looptree.race.struct.anon], ptr @looptree.race.races, i64 0, i64 %13
  %15 = load volatile i64, ptr %14, align 64
  %16 = icmp eq i64 %15, %10
  br i1 %16, label %24, label %17

17:
  store volatile i64 %10, ptr %14, align 64
  %18 = getelementptr inbounds i8, ptr %14, i64 92
  store volatile i8 0, ptr %18, align 4
  %19 = getelementptr inbounds i8, ptr %14, i64 88
  store volatile i32 0, ptr %19, align 8
  %20 = getelementptr inbounds i8, ptr %14, i64 56
  store volatile i64 0, ptr %20, align 8
  %21 = getelementptr inbounds i8, ptr %14, i64 48
  store volatile i64 0, ptr %21, align 16
  %22 = getelementptr inbounds i8, ptr %14, i64 16
  store volatile i64 0, ptr %22, align 16
  %23 = getelementptr inbounds i8, ptr %14, i64 8
  store volatile i64 0, ptr %23, align 8
  br label %24

24:
  %25 = getelementptr inbounds i8, ptr %14, i64 88
  %26 = load volatile i32, ptr %25, align 8
  %27 = icmp eq i32 %26, 0
  br i1 %27, label %28, label %66

28:
  %29 = getelementptr inbounds i8, ptr %14, i64 8
  %30 = load volatile i64, ptr %29, align 8
  %31 = add nsw i64 %30, -1
  store volatile i64 %31, ptr %29, align 8
  %32 = getelementptr inbounds i8, ptr %14, i64 92
  %33 = load volatile i8, ptr %32, align 4
  %34 = trunc nuw i8 %33 to i1
  %35 = icmp sgt i64 %30, 1
  %36 = select i1 %34, i1 %35, i1 false
  %37 = and i64 %31, 3
  %38 = icmp eq i64 %37, 0
  %39 = select i1 %36, i1 %38, i1 false
  br i1 %39, label %40, label %51

40:
  %41 = call i32 @clock_gettime(i32 noundef 0, ptr noundef nonnull %6) nobuiltin nounwind
  %42 = load i64, ptr %6, align 8
  %43 = mul nsw i64 %42, 1000000000
  %44 = getelementptr inbounds i8, ptr %6, i64 8
  %45 = load i64, ptr %44, align 8
  %46 = add nsw i64 %43, %45
  %47 = getelementptr inbounds i8, ptr %14, i64 24
  %48 = load volatile i64, ptr %47, align 8
  %49 = icmp sgt i64 %46, %48
  br i1 %49, label %50, label %62

50:
  store volatile i64 0, ptr %29, align 8
  br label %51

51:
  %52 = phi i64 [ 0, %50 ], [ %31, %28 ]
  %53 = icmp sgt i64 %52, 0
  %54 = icmp slt i64 %2, 2
  %55 = or i1 %54, %53
  br i1 %55, label %62, label %56

56:
  %57 = icmp ult i64 %2, 8
  %58 = icmp sgt i64 %52, -8
  %59 = and i1 %57, %58
  br i1 %59, label %62, label %60

60:
  store volatile i32 1, ptr %25, align 8
  %61 = getelementptr inbounds i8, ptr %14, i64 32
  store volatile i64 9223372036854775807, ptr %61, align 32
  br label %66

62:
  %63 = load volatile i8, ptr %32, align 4
  %64 = xor i8 %63, 1
  %65 = zext nneg i8 %64 to i64
  br label %200

66:
  %67 = call i32 @clock_gettime(i32 noundef 0, ptr noundef nonnull %5) nobuiltin nounwind
  %68 = load i64, ptr %5, align 8
  %69 = mul nsw i64 %68, 1000000000
  %70 = getelementptr inbounds i8, ptr %5, i64 8
  %71 = load i64, ptr %70, align 8
  %72 = add nsw i64 %69, %71
  %73 = getelementptr inbounds i8, ptr %14, i64 32
  %74 = load volatile i64, ptr %73, align 32
  %75 = icmp slt i64 %74, %1
  br i1 %75, label %76, label %188

76:
  %77 = getelementptr inbounds i8, ptr %14, i64 40
  %78 = load volatile i64, ptr %77, align 8
  %79 = icmp slt i64 %72, %78
  br i1 %79, label %83, label %80

80:
  %81 = load volatile i64, ptr %77, align 8
  %82 = sub nsw i64 %72, %81
  br label %83

83:
  %84 = phi i64 [ %82, %80 ], [ 0, %76 ]
  %85 = getelementptr inbounds i8, ptr %14, i64 48
  %86 = load volatile i64, ptr %85, align 16
  %87 = add nsw i64 %86, %84
  store volatile i64 %87, ptr %85, align 16
  %88 = getelementptr inbounds i8, ptr %14, i64 56
  %89 = load volatile i64, ptr %88, align 8
  %90 = add nsw i64 %89, 1
  store volatile i64 %90, ptr %88, align 8
  %91 = load volatile i64, ptr %85, align 16
  %92 = icmp sgt i64 %91, 24999
  br i1 %92, label %93, label %188

93:
  %94 = load volatile i64, ptr %88, align 8
  %95 = icmp slt i64 %94, 1
  br i1 %95, label %98, label %96

96:
  %97 = load volatile i64, ptr %88, align 8
  br label %98

98:
  %99 = phi i64 [ %97, %96 ], [ 1, %93 ]
  %100 = load volatile i64, ptr %85, align 16
  %101 = shl nsw i64 %100, 4
  %102 = sdiv i64 %101, %99
  %103 = load volatile i32, ptr %25, align 8
  store volatile i64 0, ptr %88, align 8
  store volatile i64 0, ptr %85, align 16
  %104 = icmp eq i32 %103, 3
  %105 = add nsw i32 %103, 1
  %106 = select i1 %104, i32 0, i32 %105
  store volatile i32 %106, ptr %25, align 8
  %107 = getelementptr inbounds i8, ptr %14, i64 64
  br i1 %104, label %108, label %183

108:
  %109 = load volatile i64, ptr %107, align 64
  %110 = icmp slt i64 %109, %102
  br i1 %110, label %111, label %113

111:
  %112 = load volatile i64, ptr %107, align 64
  br label %113

113:
  %114 = phi i64 [ %112, %111 ], [ %102, %108 ]
  %115 = icmp slt i64 %114, 1
  br i1 %115, label %121, label %116

116:
  %117 = load volatile i64, ptr %107, align 64
  %118 = icmp slt i64 %117, %102
  br i1 %118, label %119, label %121

119:
  %120 = load volatile i64, ptr %107, align 64
  br label %121

121:
  %122 = phi i64 [ 1, %113 ], [ %120, %119 ], [ %102, %116 ]
  %123 = getelementptr inbounds i8, ptr %14, i64 72
  %124 = load volatile i64, ptr %123, align 8
  %125 = call i32 @clock_gettime(i32 noundef 0, ptr noundef nonnull %4) nobuiltin nounwind
  %126 = load i64, ptr %4, align 8
  %127 = mul nsw i64 %126, 1000000000
  %128 = getelementptr inbounds i8, ptr %4, i64 8
  %129 = load i64, ptr %128, align 8
  %130 = add nsw i64 %127, %129
  %131 = getelementptr inbounds i8, ptr %14, i64 80
  %132 = load volatile i64, ptr %131, align 16
  %133 = sub nsw i64 %124, %122
  %134 = mul nsw i64 %132, %133
  %135 = icmp slt i64 %134, 50000
  br i1 %135, label %141, label %136

136:
  %137 = load volatile i64, ptr %131, align 16
  %138 = mul nsw i64 %137, %133
  %139 = sdiv i64 %138, 16
  %140 = mul nsw i64 %139, 100
  br label %141

141:
  %142 = phi i64 [ %140, %136 ], [ 312500, %121 ]
  %143 = add nsw i64 %130, %142
  %144 = getelementptr inbounds i8, ptr %14, i64 24
  store volatile i64 %143, ptr %144, align 8
  %145 = sdiv i64 %122, -16
  %146 = add i64 %145, %122
  %147 = icmp slt i64 %124, %146
  br i1 %147, label %148, label %153

148:
  %149 = getelementptr inbounds i8, ptr %14, i64 92
  %150 = load volatile i8, ptr %149, align 4
  %151 = xor i8 %150, 1
  store volatile i8 %151, ptr %149, align 4
  %152 = getelementptr inbounds i8, ptr %14, i64 16
  store volatile i64 8, ptr %152, align 16
  br label %180

153:
  %154 = getelementptr inbounds i8, ptr %14, i64 16
  %155 = load volatile i64, ptr %154, align 16
  %156 = icmp slt i64 %155, 2
  br i1 %156, label %160, label %157

157:
  %158 = load volatile i64, ptr %154, align 16
  %159 = icmp sgt i64 %158, 1024
  br i1 %159, label %166, label %160

160:
  %161 = load volatile i64, ptr %154, align 16
  %162 = icmp slt i64 %161, 2
  br i1 %162, label %166, label %163

163:
  %164 = load volatile i64, ptr %154, align 16
  %165 = shl nsw i64 %164, 2
  br label %166

166:
  %167 = phi i64 [ 4096, %157 ], [ %165, %163 ], [ 8, %160 ]
  store volatile i64 %167, ptr %154, align 16
  %168 = load volatile i64, ptr %154, align 16
  %169 = load volatile i64, ptr %131, align 16
  %170 = mul i64 %133, 100
  %171 = mul i64 %169, %170
  %172 = sdiv i64 %171, %122
  %173 = icmp sgt i64 %168, %172
  br i1 %173, label %174, label %176

174:
  %175 = load volatile i64, ptr %154, align 16
  br label %180

176:
  %177 = load volatile i64, ptr %131, align 16
  %178 = mul i64 %177, %170
  %179 = sdiv i64 %178, %122
  br label %180

180:
  %181 = phi i64 [ 8, %148 ], [ %175, %174 ], [ %179, %176 ]
  %182 = getelementptr inbounds i8, ptr %14, i64 8
  store volatile i64 %181, ptr %182, align 8
  br label %188

183:
  %184 = icmp eq i32 %103, 2
  %185 = zext i1 %184 to i64
  %186 = getelementptr inbounds [2 x i64], ptr %107, i64 0, i64 %185
  store volatile i64 %102, ptr %186, align 8
  %187 = getelementptr inbounds i8, ptr %14, i64 80
  store volatile i64 %99, ptr %187, align 16
  br label %188

188:
  %189 = icmp sgt i64 %2, 1
  %190 = select i1 %189, i64 %1, i64 9223372036854775807
  store volatile i64 %190, ptr %73, align 32
  %191 = getelementptr inbounds i8, ptr %14, i64 40
  store volatile i64 %72, ptr %191, align 8
  %192 = getelementptr inbounds i8, ptr %14, i64 92
  %193 = load volatile i8, ptr %192, align 4
  %194 = load volatile i32, ptr %25, align 8
  %195 = icmp eq i32 %194, 2
  %196 = and i1 %189, %195
  %197 = zext i1 %196 to i8
  %198 = icmp eq i8 %193, %197
  %199 = zext i1 %198 to i64
  br label %200

200:
  %201 = phi i64 [ %199, %188 ], [ %65, %62 ]
  ret i64 %201
}

declare ptr @llvm.returnaddress(i32 immarg) mustprogress nocallback nofree nosync nounwind willreturn memory(none)

define i64 @looptree_clock() local_unnamed_addr nounwind {
  %1 = alloca %looptree.race.struct.Time, align 8
  %2 = call i32 @clock_gettime(i32 noundef 0, ptr noundef nonnull %1) nobuiltin nounwind
  %3 = load i64, ptr %1, align 8
  %4 = mul nsw i64 %3, 1000000000
  %5 = getelementptr inbounds i8, ptr %1, i64 8
  %6 = load i64, ptr %5, align 8
  %7 = add nsw i64 %4, %6
  ret i64 %7
}

declare i32 @clock_gettime(i32 noundef, ptr noundef) local_unnamed_addr
