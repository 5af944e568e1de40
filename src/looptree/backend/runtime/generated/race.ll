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
  %11 = mul i64 %10, -7046029254386353131
  %12 = lshr i64 %11, 56
  %13 = getelementptr inbounds [256 x %looptree.race.struct.anon], ptr @looptree.race.races, i64 0, i64 %12
  %14 = load volatile i64, ptr %13, align 64
  %15 = icmp eq i64 %14, %10
  br i1 %15, label %23, label %16

16:
  store volatile i64 %10, ptr %13, align 64
  %17 = getelementptr inbounds i8, ptr %13, i64 92
  store volatile i8 0, ptr %17, align 4
  %18 = getelementptr inbounds i8, ptr %13, i64 88
  store volatile i32 0, ptr %18, align 8
  %19 = getelementptr inbounds i8, ptr %13, i64 56
  store volatile i64 0, ptr %19, align 8
  %20 = getelementptr inbounds i8, ptr %13, i64 48
  store volatile i64 0, ptr %20, align 16
  %21 = getelementptr inbounds i8, ptr %13, i64 16
  store volatile i64 0, ptr %21, align 16
  %22 = getelementptr inbounds i8, ptr %13, i64 8
  store volatile i64 0, ptr %22, align 8
  br label %23

23:
  %24 = getelementptr inbounds i8, ptr %13, i64 88
  %25 = load volatile i32, ptr %24, align 8
  %26 = icmp eq i32 %25, 0
  br i1 %26, label %27, label %65

27:
  %28 = getelementptr inbounds i8, ptr %13, i64 8
  %29 = load volatile i64, ptr %28, align 8
  %30 = add nsw i64 %29, -1
  store volatile i64 %30, ptr %28, align 8
  %31 = getelementptr inbounds i8, ptr %13, i64 92
  %32 = load volatile i8, ptr %31, align 4
  %33 = trunc nuw i8 %32 to i1
  %34 = icmp sgt i64 %29, 1
  %35 = select i1 %33, i1 %34, i1 false
  %36 = and i64 %30, 3
  %37 = icmp eq i64 %36, 0
  %38 = select i1 %35, i1 %37, i1 false
  br i1 %38, label %39, label %50

39:
  %40 = call i32 @clock_gettime(i32 noundef 0, ptr noundef nonnull %6) nobuiltin nounwind
  %41 = load i64, ptr %6, align 8
  %42 = mul nsw i64 %41, 1000000000
  %43 = getelementptr inbounds i8, ptr %6, i64 8
  %44 = load i64, ptr %43, align 8
  %45 = add nsw i64 %42, %44
  %46 = getelementptr inbounds i8, ptr %13, i64 24
  %47 = load volatile i64, ptr %46, align 8
  %48 = icmp sgt i64 %45, %47
  br i1 %48, label %49, label %61

49:
  store volatile i64 0, ptr %28, align 8
  br label %50

50:
  %51 = phi i64 [ 0, %49 ], [ %30, %27 ]
  %52 = icmp sgt i64 %51, 0
  %53 = icmp slt i64 %2, 2
  %54 = or i1 %53, %52
  br i1 %54, label %61, label %55

55:
  %56 = icmp ult i64 %2, 8
  %57 = icmp sgt i64 %51, -8
  %58 = and i1 %56, %57
  br i1 %58, label %61, label %59

59:
  store volatile i32 1, ptr %24, align 8
  %60 = getelementptr inbounds i8, ptr %13, i64 32
  store volatile i64 9223372036854775807, ptr %60, align 32
  br label %65

61:
  %62 = load volatile i8, ptr %31, align 4
  %63 = xor i8 %62, 1
  %64 = zext nneg i8 %63 to i64
  br label %199

65:
  %66 = call i32 @clock_gettime(i32 noundef 0, ptr noundef nonnull %5) nobuiltin nounwind
  %67 = load i64, ptr %5, align 8
  %68 = mul nsw i64 %67, 1000000000
  %69 = getelementptr inbounds i8, ptr %5, i64 8
  %70 = load i64, ptr %69, align 8
  %71 = add nsw i64 %68, %70
  %72 = getelementptr inbounds i8, ptr %13, i64 32
  %73 = load volatile i64, ptr %72, align 32
  %74 = icmp slt i64 %73, %1
  br i1 %74, label %75, label %187

75:
  %76 = getelementptr inbounds i8, ptr %13, i64 40
  %77 = load volatile i64, ptr %76, align 8
  %78 = icmp slt i64 %71, %77
  br i1 %78, label %82, label %79

79:
  %80 = load volatile i64, ptr %76, align 8
  %81 = sub nsw i64 %71, %80
  br label %82

82:
  %83 = phi i64 [ %81, %79 ], [ 0, %75 ]
  %84 = getelementptr inbounds i8, ptr %13, i64 48
  %85 = load volatile i64, ptr %84, align 16
  %86 = add nsw i64 %85, %83
  store volatile i64 %86, ptr %84, align 16
  %87 = getelementptr inbounds i8, ptr %13, i64 56
  %88 = load volatile i64, ptr %87, align 8
  %89 = add nsw i64 %88, 1
  store volatile i64 %89, ptr %87, align 8
  %90 = load volatile i64, ptr %84, align 16
  %91 = icmp sgt i64 %90, 24999
  br i1 %91, label %92, label %187

92:
  %93 = load volatile i64, ptr %87, align 8
  %94 = icmp slt i64 %93, 1
  br i1 %94, label %97, label %95

95:
  %96 = load volatile i64, ptr %87, align 8
  br label %97

97:
  %98 = phi i64 [ %96, %95 ], [ 1, %92 ]
  %99 = load volatile i64, ptr %84, align 16
  %100 = shl nsw i64 %99, 4
  %101 = sdiv i64 %100, %98
  %102 = load volatile i32, ptr %24, align 8
  store volatile i64 0, ptr %87, align 8
  store volatile i64 0, ptr %84, align 16
  %103 = icmp eq i32 %102, 3
  %104 = add nsw i32 %102, 1
  %105 = select i1 %103, i32 0, i32 %104
  store volatile i32 %105, ptr %24, align 8
  %106 = getelementptr inbounds i8, ptr %13, i64 64
  br i1 %103, label %107, label %182

107:
  %108 = load volatile i64, ptr %106, align 64
  %109 = icmp slt i64 %108, %101
  br i1 %109, label %110, label %112

110:
  %111 = load volatile i64, ptr %106, align 64
  br label %112

112:
  %113 = phi i64 [ %111, %110 ], [ %101, %107 ]
  %114 = icmp slt i64 %113, 1
  br i1 %114, label %120, label %115

115:
  %116 = load volatile i64, ptr %106, align 64
  %117 = icmp slt i64 %116, %101
  br i1 %117, label %118, label %120

118:
  %119 = load volatile i64, ptr %106, align 64
  br label %120

120:
  %121 = phi i64 [ 1, %112 ], [ %119, %118 ], [ %101, %115 ]
  %122 = getelementptr inbounds i8, ptr %13, i64 72
  %123 = load volatile i64, ptr %122, align 8
  %124 = call i32 @clock_gettime(i32 noundef 0, ptr noundef nonnull %4) nobuiltin nounwind
  %125 = load i64, ptr %4, align 8
  %126 = mul nsw i64 %125, 1000000000
  %127 = getelementptr inbounds i8, ptr %4, i64 8
  %128 = load i64, ptr %127, align 8
  %129 = add nsw i64 %126, %128
  %130 = getelementptr inbounds i8, ptr %13, i64 80
  %131 = load volatile i64, ptr %130, align 16
  %132 = sub nsw i64 %123, %121
  %133 = mul nsw i64 %131, %132
  %134 = icmp slt i64 %133, 50000
  br i1 %134, label %140, label %135

135:
  %136 = load volatile i64, ptr %130, align 16
  %137 = mul nsw i64 %136, %132
  %138 = sdiv i64 %137, 16
  %139 = mul nsw i64 %138, 100
  br label %140

140:
  %141 = phi i64 [ %139, %135 ], [ 312500, %120 ]
  %142 = add nsw i64 %129, %141
  %143 = getelementptr inbounds i8, ptr %13, i64 24
  store volatile i64 %142, ptr %143, align 8
  %144 = sdiv i64 %121, -16
  %145 = add i64 %144, %121
  %146 = icmp slt i64 %123, %145
  br i1 %146, label %147, label %152

147:
  %148 = getelementptr inbounds i8, ptr %13, i64 92
  %149 = load volatile i8, ptr %148, align 4
  %150 = xor i8 %149, 1
  store volatile i8 %150, ptr %148, align 4
  %151 = getelementptr inbounds i8, ptr %13, i64 16
  store volatile i64 8, ptr %151, align 16
  br label %179

152:
  %153 = getelementptr inbounds i8, ptr %13, i64 16
  %154 = load volatile i64, ptr %153, align 16
  %155 = icmp slt i64 %154, 2
  br i1 %155, label %159, label %156

156:
  %157 = load volatile i64, ptr %153, align 16
  %158 = icmp sgt i64 %157, 1024
  br i1 %158, label %165, label %159

159:
  %160 = load volatile i64, ptr %153, align 16
  %161 = icmp slt i64 %160, 2
  br i1 %161, label %165, label %162

162:
  %163 = load volatile i64, ptr %153, align 16
  %164 = shl nsw i64 %163, 2
  br label %165

165:
  %166 = phi i64 [ 4096, %156 ], [ %164, %162 ], [ 8, %159 ]
  store volatile i64 %166, ptr %153, align 16
  %167 = load volatile i64, ptr %153, align 16
  %168 = load volatile i64, ptr %130, align 16
  %169 = mul i64 %132, 100
  %170 = mul i64 %168, %169
  %171 = sdiv i64 %170, %121
  %172 = icmp sgt i64 %167, %171
  br i1 %172, label %173, label %175

173:
  %174 = load volatile i64, ptr %153, align 16
  br label %179

175:
  %176 = load volatile i64, ptr %130, align 16
  %177 = mul i64 %176, %169
  %178 = sdiv i64 %177, %121
  br label %179

179:
  %180 = phi i64 [ 8, %147 ], [ %174, %173 ], [ %178, %175 ]
  %181 = getelementptr inbounds i8, ptr %13, i64 8
  store volatile i64 %180, ptr %181, align 8
  br label %187

182:
  %183 = icmp eq i32 %102, 2
  %184 = zext i1 %183 to i64
  %185 = getelementptr inbounds [2 x i64], ptr %106, i64 0, i64 %184
  store volatile i64 %101, ptr %185, align 8
  %186 = getelementptr inbounds i8, ptr %13, i64 80
  store volatile i64 %98, ptr %186, align 16
  br label %187

187:
  %188 = icmp sgt i64 %2, 1
  %189 = select i1 %188, i64 %1, i64 9223372036854775807
  store volatile i64 %189, ptr %72, align 32
  %190 = getelementptr inbounds i8, ptr %13, i64 40
  store volatile i64 %71, ptr %190, align 8
  %191 = getelementptr inbounds i8, ptr %13, i64 92
  %192 = load volatile i8, ptr %191, align 4
  %193 = load volatile i32, ptr %24, align 8
  %194 = icmp eq i32 %193, 2
  %195 = and i1 %188, %194
  %196 = zext i1 %195 to i8
  %197 = icmp eq i8 %192, %196
  %198 = zext i1 %197 to i64
  br label %199

199:
  %200 = phi i64 [ %198, %187 ], [ %64, %61 ]
  ret i64 %200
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
