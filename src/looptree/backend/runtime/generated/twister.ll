; Exports: looptree_twister_random looptree_twister_getrandbits looptree_twister_swap_spare
; Made from twister.c by tools/generate_runtime.py.

define double @looptree_twister_random(ptr nocapture noundef readonly %0) local_unnamed_addr nofree norecurse nounwind memory(readwrite, inaccessiblemem: none) {
  %2 = load ptr, ptr %0, align 8
  %3 = getelementptr inbounds i8, ptr %2, i64 16
  %4 = load atomic i32, ptr %3 monotonic, align 8
  %5 = icmp ugt i32 %4, 623
  br i1 %5, label %6, label %36

6:
  %7 = getelementptr inbounds i8, ptr %2, i64 20
  br label %8

8:
  %9 = phi i64 [ 0, %6 ], [ %13, %8 ]
  %10 = getelementptr inbounds i32, ptr %7, i64 %9
  %11 = load i32, ptr %10, align 4
  %12 = and i32 %11, -2147483648
  %13 = add nuw nsw i64 %9, 1
  %14 = icmp eq i64 %9, 623
  %15 = select i1 %14, i64 0, i64 %13
  %16 = getelementptr inbounds i32, ptr %7, i64 %15
  %17 = load i32, ptr %16, align 4
  %18 = and i32 %17, 2147483646
  %19 = or disjoint i32 %18, %12
  %20 = icmp ult i64 %9, 227
  %21 = select i1 %20, i64 397, i64 4294967069
  %22 = add nuw nsw i64 %21, %9
  %23 = shl i64 %22, 32
  %24 = ashr exact i64 %23, 30
  %25 = getelementptr inbounds i8, ptr %7, i64 %24
  %26 = load i32, ptr %25, align 4
  %27 = lshr exact i32 %19, 1
  %28 = xor i32 %27, %26
  %29 = and i32 %17, 1
  %30 = icmp eq i32 %29, 0
  %31 = select i1 %30, i32 0, i32 -1727483681
  %32 = xor i32 %28, %31
  store i32 %32, ptr %10, align 4
  %33 = icmp eq i64 %13, 624
  br i1 %33, label %34, label %8

34:
  %35 = load ptr, ptr %0, align 8
  br label %36

36:
  %37 = phi ptr [ %2, %1 ], [ %35, %34 ]
  %38 = phi i32 [ %4, %1 ], [ 0, %34 ]
  %39 = getelementptr inbounds i8, ptr %37, i64 16
  %40 = add nuw nsw i32 %38, 1
  store atomic i32 %40, ptr %39 monotonic, align 8
  %41 = load ptr, ptr %0, align 8
  %42 = getelementptr inbounds i8, ptr %41, i64 20
  %43 = zext nneg i32 %38 to i64
  %44 = getelementptr inbounds [624 x i32], ptr %42, i64 0, i64 %43
  %45 = load i32, ptr %44, align 4
  %46 = getelementptr inbounds i8, ptr %41, i64 16
  %47 = load atomic i32, ptr %46 monotonic, align 8
  %48 = icmp ugt i32 %47, 623
  br i1 %48, label %49, label %77

49:
  %50 = phi i64 [ %54, %49 ], [ 0, %36 ]
  %51 = getelementptr inbounds i32, ptr %42, i64 %50
  %52 = load i32, ptr %51, align 4
  %53 = and i32 %52, -2147483648
  %54 = add nuw nsw i64 %50, 1
  %55 = icmp eq i64 %50, 623
  %56 = select i1 %55, i64 0, i64 %54
  %57 = getelementptr inbounds i32, ptr %42, i64 %56
  %58 = load i32, ptr %57, align 4
  %59 = and i32 %58, 2147483646
  %60 = or disjoint i32 %59, %53
  %61 = icmp ult i64 %50, 227
  %62 = select i1 %61, i64 397, i64 4294967069
  %63 = add nuw nsw i64 %62, %50
  %64 = shl i64 %63, 32
  %65 = ashr exact i64 %64, 30
  %66 = getelementptr inbounds i8, ptr %42, i64 %65
  %67 = load i32, ptr %66, align 4
  %68 = lshr exact i32 %60, 1
  %69 = xor i32 %68, %67
  %70 = and i32 %58, 1
  %71 = icmp eq i32 %70, 0
  %72 = select i1 %71, i32 0, i32 -1727483681
  %73 = xor i32 %69, %72
  store i32 %73, ptr %51, align 4
  %74 = icmp eq i64 %54, 624
  br i1 %74, label %75, label %49

75:
  %76 = load ptr, ptr %0, align 8
  br label %77

77:
  %78 = phi ptr [ %41, %36 ], [ %76, %75 ]
  %79 = phi i32 [ %47, %36 ], [ 0, %75 ]
  %80 = lshr i32 %45, 11
  %81 = xor i32 %80, %45
  %82 = shl i32 %81, 7
  %83 = and i32 %82, -1658038656
  %84 = xor i32 %83, %81
  %85 = shl i32 %84, 15
  %86 = and i32 %85, -272236544
  %87 = xor i32 %86, %84
  %88 = lshr i32 %87, 23
  %89 = lshr i32 %87, 5
  %90 = xor i32 %88, %89
  %91 = zext nneg i32 %90 to i64
  %92 = shl nuw nsw i64 %91, 26
  %93 = getelementptr inbounds i8, ptr %78, i64 16
  %94 = add nuw nsw i32 %79, 1
  store atomic i32 %94, ptr %93 monotonic, align 8
  %95 = load ptr, ptr %0, align 8
  %96 = getelementptr inbounds i8, ptr %95, i64 20
  %97 = zext nneg i32 %79 to i64
  %98 = getelementptr inbounds [624 x i32], ptr %96, i64 0, i64 %97
  %99 = load i32, ptr %98, align 4
  %100 = lshr i32 %99, 11
  %101 = xor i32 %100, %99
  %102 = shl i32 %101, 7
  %103 = and i32 %102, -1658038656
  %104 = xor i32 %103, %101
  %105 = shl i32 %104, 15
  %106 = and i32 %105, -272236544
  %107 = xor i32 %106, %104
  %108 = lshr i32 %107, 24
  %109 = lshr i32 %107, 6
  %110 = xor i32 %108, %109
  %111 = zext nneg i32 %110 to i64
  %112 = or disjoint i64 %92, %111
  %113 = uitofp nneg i64 %112 to double
  %114 = fmul double %113, 0x3CA0000000000000
  ret double %114
}

define i64 @looptree_twister_getrandbits(ptr nocapture noundef readonly %0, i64 noundef %1) local_unnamed_addr nofree norecurse nounwind memory(readwrite, inaccessiblemem: none) {
  %3 = icmp slt i64 %1, 33
  br i1 %3, label %4, label %65

4:
  %5 = icmp eq i64 %1, 0
  br i1 %5, label %178, label %6

6:
  %7 = load ptr, ptr %0, align 8
  %8 = getelementptr inbounds i8, ptr %7, i64 16
  %9 = load atomic i32, ptr %8 monotonic, align 8
  %10 = icmp ugt i32 %9, 623
  br i1 %10, label %11, label %41

11:
  %12 = getelementptr inbounds i8, ptr %7, i64 20
  br label %13

13:
  %14 = phi i64 [ 0, %11 ], [ %18, %13 ]
  %15 = getelementptr inbounds i32, ptr %12, i64 %14
  %16 = load i32, ptr %15, align 4
  %17 = and i32 %16, -2147483648
  %18 = add nuw nsw i64 %14, 1
  %19 = icmp eq i64 %14, 623
  %20 = select i1 %19, i64 0, i64 %18
  %21 = getelementptr inbounds i32, ptr %12, i64 %20
  %22 = load i32, ptr %21, align 4
  %23 = and i32 %22, 2147483646
  %24 = or disjoint i32 %23, %17
  %25 = icmp ult i64 %14, 227
  %26 = select i1 %25, i64 397, i64 4294967069
  %27 = add nuw nsw i64 %26, %14
  %28 = shl i64 %27, 32
  %29 = ashr exact i64 %28, 30
  %30 = getelementptr inbounds i8, ptr %12, i64 %29
  %31 = load i32, ptr %30, align 4
  %32 = lshr exact i32 %24, 1
  %33 = xor i32 %32, %31
  %34 = and i32 %22, 1
  %35 = icmp eq i32 %34, 0
  %36 = select i1 %35, i32 0, i32 -1727483681
  %37 = xor i32 %33, %36
  store i32 %37, ptr %15, align 4
  %38 = icmp eq i64 %18, 624
  br i1 %38, label %39, label %13

39:
  %40 = load ptr, ptr %0, align 8
  br label %41

41:
  %42 = phi ptr [ %7, %6 ], [ %40, %39 ]
  %43 = phi i32 [ %9, %6 ], [ 0, %39 ]
  %44 = getelementptr inbounds i8, ptr %42, i64 16
  %45 = add nuw nsw i32 %43, 1
  store atomic i32 %45, ptr %44 monotonic, align 8
  %46 = load ptr, ptr %0, align 8
  %47 = getelementptr inbounds i8, ptr %46, i64 20
  %48 = zext nneg i32 %43 to i64
  %49 = getelementptr inbounds [624 x i32], ptr %47, i64 0, i64 %48
  %50 = load i32, ptr %49, align 4
  %51 = lshr i32 %50, 11
  %52 = xor i32 %51, %50
  %53 = shl i32 %52, 7
  %54 = and i32 %53, -1658038656
  %55 = xor i32 %54, %52
  %56 = shl i32 %55, 15
  %57 = and i32 %56, -272236544
  %58 = xor i32 %57, %55
  %59 = lshr i32 %58, 18
  %60 = xor i32 %59, %58
  %61 = trunc i64 %1 to i32
  %62 = sub i32 32, %61
  %63 = lshr i32 %60, %62
  %64 = zext i32 %63 to i64
  br label %178

65:
  %66 = load ptr, ptr %0, align 8
  %67 = getelementptr inbounds i8, ptr %66, i64 16
  %68 = load atomic i32, ptr %67 monotonic, align 8
  %69 = icmp ugt i32 %68, 623
  br i1 %69, label %70, label %100

70:
  %71 = getelementptr inbounds i8, ptr %66, i64 20
  br label %72

72:
  %73 = phi i64 [ 0, %70 ], [ %77, %72 ]
  %74 = getelementptr inbounds i32, ptr %71, i64 %73
  %75 = load i32, ptr %74, align 4
  %76 = and i32 %75, -2147483648
  %77 = add nuw nsw i64 %73, 1
  %78 = icmp eq i64 %73, 623
  %79 = select i1 %78, i64 0, i64 %77
  %80 = getelementptr inbounds i32, ptr %71, i64 %79
  %81 = load i32, ptr %80, align 4
  %82 = and i32 %81, 2147483646
  %83 = or disjoint i32 %82, %76
  %84 = icmp ult i64 %73, 227
  %85 = select i1 %84, i64 397, i64 4294967069
  %86 = add nuw nsw i64 %85, %73
  %87 = shl i64 %86, 32
  %88 = ashr exact i64 %87, 30
  %89 = getelementptr inbounds i8, ptr %71, i64 %88
  %90 = load i32, ptr %89, align 4
  %91 = lshr exact i32 %83, 1
  %92 = xor i32 %91, %90
  %93 = and i32 %81, 1
  %94 = icmp eq i32 %93, 0
  %95 = select i1 %94, i32 0, i32 -1727483681
  %96 = xor i32 %92, %95
  store i32 %96, ptr %74, align 4
  %97 = icmp eq i64 %77, 624
  br i1 %97, label %98, label %72

98:
  %99 = load ptr, ptr %0, align 8
  br label %100

100:
  %101 = phi ptr [ %66, %65 ], [ %99, %98 ]
  %102 = phi i32 [ %68, %65 ], [ 0, %98 ]
  %103 = getelementptr inbounds i8, ptr %101, i64 16
  %104 = add nuw nsw i32 %102, 1
  store atomic i32 %104, ptr %103 monotonic, align 8
  %105 = load ptr, ptr %0, align 8
  %106 = getelementptr inbounds i8, ptr %105, i64 20
  %107 = zext nneg i32 %102 to i64
  %108 = getelementptr inbounds [624 x i32], ptr %106, i64 0, i64 %107
  %109 = load i32, ptr %108, align 4
  %110 = lshr i32 %109, 11
  %111 = xor i32 %110, %109
  %112 = shl i32 %111, 7
  %113 = and i32 %112, -1658038656
  %114 = xor i32 %113, %111
  %115 = shl i32 %114, 15
  %116 = and i32 %115, -272236544
  %117 = xor i32 %116, %114
  %118 = lshr i32 %117, 18
  %119 = xor i32 %118, %117
  %120 = zext i32 %119 to i64
  %121 = getelementptr inbounds i8, ptr %105, i64 16
  %122 = load atomic i32, ptr %121 monotonic, align 8
  %123 = icmp ugt i32 %122, 623
  br i1 %123, label %124, label %152

124:
  %125 = phi i64 [ %129, %124 ], [ 0, %100 ]
  %126 = getelementptr inbounds i32, ptr %106, i64 %125
  %127 = load i32, ptr %126, align 4
  %128 = and i32 %127, -2147483648
  %129 = add nuw nsw i64 %125, 1
  %130 = icmp eq i64 %125, 623
  %131 = select i1 %130, i64 0, i64 %129
  %132 = getelementptr inbounds i32, ptr %106, i64 %131
  %133 = load i32, ptr %132, align 4
  %134 = and i32 %133, 2147483646
  %135 = or disjoint i32 %134, %128
  %136 = icmp ult i64 %125, 227
  %137 = select i1 %136, i64 397, i64 4294967069
  %138 = add nuw nsw i64 %137, %125
  %139 = shl i64 %138, 32
  %140 = ashr exact i64 %139, 30
  %141 = getelementptr inbounds i8, ptr %106, i64 %140
  %142 = load i32, ptr %141, align 4
  %143 = lshr exact i32 %135, 1
  %144 = xor i32 %143, %142
  %145 = and i32 %133, 1
  %146 = icmp eq i32 %145, 0
  %147 = select i1 %146, i32 0, i32 -1727483681
  %148 = xor i32 %144, %147
  store i32 %148, ptr %126, align 4
  %149 = icmp eq i64 %129, 624
  br i1 %149, label %150, label %124

150:
  %151 = load ptr, ptr %0, align 8
  br label %152

152:
  %153 = phi ptr [ %105, %100 ], [ %151, %150 ]
  %154 = phi i32 [ %122, %100 ], [ 0, %150 ]
  %155 = getelementptr inbounds i8, ptr %153, i64 16
  %156 = add nuw nsw i32 %154, 1
  store atomic i32 %156, ptr %155 monotonic, align 8
  %157 = load ptr, ptr %0, align 8
  %158 = getelementptr inbounds i8, ptr %157, i64 20
  %159 = zext nneg i32 %154 to i64
  %160 = getelementptr inbounds [624 x i32], ptr %158, i64 0, i64 %159
  %161 = load i32, ptr %160, align 4
  %162 = lshr i32 %161, 11
  %163 = xor i32 %162, %161
  %164 = shl i32 %163, 7
  %165 = and i32 %164, -1658038656
  %166 = xor i32 %165, %163
  %167 = shl i32 %166, 15
  %168 = and i32 %167, -272236544
  %169 = xor i32 %168, %166
  %170 = lshr i32 %169, 18
  %171 = xor i32 %170, %169
  %172 = trunc i64 %1 to i32
  %173 = sub i32 64, %172
  %174 = lshr i32 %171, %173
  %175 = zext i32 %174 to i64
  %176 = shl nuw i64 %175, 32
  %177 = or disjoint i64 %176, %120
  br label %178

178:
  %179 = phi i64 [ %177, %152 ], [ %64, %41 ], [ 0, %4 ]
  ret i64 %179
}

define double @looptree_twister_swap_spare(ptr nocapture noundef %0, double noundef %1) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) {
  %3 = getelementptr inbounds i8, ptr %0, i64 8
  %4 = load double, ptr %3, align 8
  store double %1, ptr %3, align 8
  ret double %4
}
