; Exports: looptree_race looptree_clock
; Made from race.c by tools/generate_runtime.py.

%looptree.race.struct.anon = type { i64, i64, i64, i64, i64, i64, i64, [2 x i64], i64, i32, i8, [43 x i8] }
%looptree.race.struct.Time = type { i64, i64 }

@looptree.race.races = internal global [256 x %looptree.race.struct.anon] zeroinitializer, align 64

define i64 @looptree_race(i64 noundef %0, i64 noundef %1, i64 noundef %2) local_unnamed_addr noinline nounwind {
  %4 = alloca %looptree.race.struct.Time, align 8
  %5 = tail call ptr @llvm.returnaddress(i32 0)
  %6 = ptrtoint ptr %5 to i64
  %7 = shl i64 %0, 48
  %8 = add i64 %7, %6
  %9 = mul i64 %6, 796704537621
  %10 = lshr i64 %9, 32
  %11 = and i64 %10, 255
  %12 = getelementptr inbounds [256 x %looptree.race.struct.anon], ptr @looptree.race.races, i64 0, i64 %11
  %13 = load volatile i64, ptr %12, align 64
  %14 = icmp eq i64 %13, %8
  br i1 %14, label %22, label %15

15:
  store volatile i64 %8, ptr %12, align 64
  %16 = getelementptr inbounds i8, ptr %12, i64 84
  store volatile i8 0, ptr %16, align 4
  %17 = getelementptr inbounds i8, ptr %12, i64 80
  store volatile i32 0, ptr %17, align 16
  %18 = getelementptr inbounds i8, ptr %12, i64 48
  store volatile i64 0, ptr %18, align 16
  %19 = getelementptr inbounds i8, ptr %12, i64 40
  store volatile i64 0, ptr %19, align 8
  %20 = getelementptr inbounds i8, ptr %12, i64 16
  store volatile i64 0, ptr %20, align 16
  %21 = getelementptr inbounds i8, ptr %12, i64 8
  store volatile i64 0, ptr %21, align 8
  br label %22

22:
  %23 = getelementptr inbounds i8, ptr %12, i64 80
  %24 = load volatile i32, ptr %23, align 16
  %25 = icmp eq i32 %24, 0
  br i1 %25, label %26, label %44

26:
  %27 = getelementptr inbounds i8, ptr %12, i64 8
  %28 = load volatile i64, ptr %27, align 8
  %29 = add nsw i64 %28, -1
  store volatile i64 %29, ptr %27, align 8
  %30 = icmp sgt i64 %28, 1
  %31 = icmp slt i64 %2, 2
  %32 = or i1 %31, %30
  br i1 %32, label %39, label %33

33:
  %34 = icmp ult i64 %2, 8
  %35 = icmp sgt i64 %28, -7
  %36 = select i1 %34, i1 %35, i1 false
  br i1 %36, label %39, label %37

37:
  store volatile i32 1, ptr %23, align 16
  %38 = getelementptr inbounds i8, ptr %12, i64 24
  store volatile i64 9223372036854775807, ptr %38, align 8
  br label %44

39:
  %40 = getelementptr inbounds i8, ptr %12, i64 84
  %41 = load volatile i8, ptr %40, align 4
  %42 = xor i8 %41, 1
  %43 = zext nneg i8 %42 to i64
  br label %160

44:
  %45 = call i32 @clock_gettime(i32 noundef 0, ptr noundef nonnull %4) nobuiltin nounwind
  %46 = load i64, ptr %4, align 8
  %47 = mul nsw i64 %46, 1000000000
  %48 = getelementptr inbounds i8, ptr %4, i64 8
  %49 = load i64, ptr %48, align 8
  %50 = add nsw i64 %47, %49
  %51 = getelementptr inbounds i8, ptr %12, i64 24
  %52 = load volatile i64, ptr %51, align 8
  %53 = icmp slt i64 %52, %1
  br i1 %53, label %54, label %148

54:
  %55 = getelementptr inbounds i8, ptr %12, i64 32
  %56 = load volatile i64, ptr %55, align 32
  %57 = icmp slt i64 %50, %56
  br i1 %57, label %61, label %58

58:
  %59 = load volatile i64, ptr %55, align 32
  %60 = sub nsw i64 %50, %59
  br label %61

61:
  %62 = phi i64 [ %60, %58 ], [ 0, %54 ]
  %63 = getelementptr inbounds i8, ptr %12, i64 40
  %64 = load volatile i64, ptr %63, align 8
  %65 = add nsw i64 %64, %62
  store volatile i64 %65, ptr %63, align 8
  %66 = getelementptr inbounds i8, ptr %12, i64 48
  %67 = load volatile i64, ptr %66, align 16
  %68 = add nsw i64 %67, 1
  store volatile i64 %68, ptr %66, align 16
  %69 = load volatile i64, ptr %63, align 8
  %70 = icmp sgt i64 %69, 24999
  br i1 %70, label %71, label %148

71:
  %72 = load volatile i64, ptr %66, align 16
  %73 = icmp slt i64 %72, 1
  br i1 %73, label %76, label %74

74:
  %75 = load volatile i64, ptr %66, align 16
  br label %76

76:
  %77 = phi i64 [ %75, %74 ], [ 1, %71 ]
  %78 = load volatile i64, ptr %63, align 8
  %79 = shl nsw i64 %78, 4
  %80 = sdiv i64 %79, %77
  %81 = load volatile i32, ptr %23, align 16
  store volatile i64 0, ptr %66, align 16
  store volatile i64 0, ptr %63, align 8
  %82 = icmp eq i32 %81, 3
  %83 = add nsw i32 %81, 1
  %84 = select i1 %82, i32 0, i32 %83
  store volatile i32 %84, ptr %23, align 16
  %85 = getelementptr inbounds i8, ptr %12, i64 56
  br i1 %82, label %86, label %140

86:
  %87 = load volatile i64, ptr %85, align 8
  %88 = icmp slt i64 %87, %80
  br i1 %88, label %89, label %91

89:
  %90 = load volatile i64, ptr %85, align 8
  br label %91

91:
  %92 = phi i64 [ %90, %89 ], [ %80, %86 ]
  %93 = icmp slt i64 %92, 1
  br i1 %93, label %99, label %94

94:
  %95 = load volatile i64, ptr %85, align 8
  %96 = icmp slt i64 %95, %80
  br i1 %96, label %97, label %99

97:
  %98 = load volatile i64, ptr %85, align 8
  br label %99

99:
  %100 = phi i64 [ 1, %91 ], [ %98, %97 ], [ %80, %94 ]
  %101 = getelementptr inbounds i8, ptr %12, i64 64
  %102 = load volatile i64, ptr %101, align 64
  %103 = sdiv i64 %100, -16
  %104 = add i64 %103, %100
  %105 = icmp slt i64 %102, %104
  br i1 %105, label %106, label %111

106:
  %107 = getelementptr inbounds i8, ptr %12, i64 84
  %108 = load volatile i8, ptr %107, align 4
  %109 = xor i8 %108, 1
  store volatile i8 %109, ptr %107, align 4
  %110 = getelementptr inbounds i8, ptr %12, i64 16
  store volatile i64 8, ptr %110, align 16
  br label %144

111:
  %112 = getelementptr inbounds i8, ptr %12, i64 16
  %113 = load volatile i64, ptr %112, align 16
  %114 = icmp slt i64 %113, 2
  br i1 %114, label %118, label %115

115:
  %116 = load volatile i64, ptr %112, align 16
  %117 = icmp sgt i64 %116, 1024
  br i1 %117, label %124, label %118

118:
  %119 = load volatile i64, ptr %112, align 16
  %120 = icmp slt i64 %119, 2
  br i1 %120, label %124, label %121

121:
  %122 = load volatile i64, ptr %112, align 16
  %123 = shl nsw i64 %122, 2
  br label %124

124:
  %125 = phi i64 [ 4096, %115 ], [ %123, %121 ], [ 8, %118 ]
  store volatile i64 %125, ptr %112, align 16
  %126 = load volatile i64, ptr %112, align 16
  %127 = getelementptr inbounds i8, ptr %12, i64 72
  %128 = load volatile i64, ptr %127, align 8
  %129 = sub nsw i64 %102, %100
  %130 = mul i64 %129, 100
  %131 = mul i64 %128, %130
  %132 = sdiv i64 %131, %100
  %133 = icmp sgt i64 %126, %132
  br i1 %133, label %134, label %136

134:
  %135 = load volatile i64, ptr %112, align 16
  br label %144

136:
  %137 = load volatile i64, ptr %127, align 8
  %138 = mul i64 %137, %130
  %139 = sdiv i64 %138, %100
  br label %144

140:
  %141 = icmp eq i32 %81, 2
  %142 = zext i1 %141 to i64
  %143 = getelementptr inbounds [2 x i64], ptr %85, i64 0, i64 %142
  store volatile i64 %80, ptr %143, align 8
  br label %144

144:
  %145 = phi i64 [ 72, %140 ], [ 8, %106 ], [ 8, %134 ], [ 8, %136 ]
  %146 = phi i64 [ %77, %140 ], [ 8, %106 ], [ %135, %134 ], [ %139, %136 ]
  %147 = getelementptr inbounds i8, ptr %12, i64 %145
  store volatile i64 %146, ptr %147, align 8
  br label %148

148:
  %149 = icmp sgt i64 %2, 1
  %150 = select i1 %149, i64 %1, i64 9223372036854775807
  store volatile i64 %150, ptr %51, align 8
  %151 = getelementptr inbounds i8, ptr %12, i64 32
  store volatile i64 %50, ptr %151, align 32
  %152 = getelementptr inbounds i8, ptr %12, i64 84
  %153 = load volatile i8, ptr %152, align 4
  %154 = load volatile i32, ptr %23, align 16
  %155 = icmp eq i32 %154, 2
  %156 = and i1 %149, %155
  %157 = zext i1 %156 to i8
  %158 = icmp eq i8 %153, %157
  %159 = zext i1 %158 to i64
  br label %160

160:
  %161 = phi i64 [ %159, %148 ], [ %43, %39 ]
  ret i64 %161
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
