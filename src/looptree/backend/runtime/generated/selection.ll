; Exports: looptree_place_ranks32 looptree_place_ranks64
; Made from selection.c by tools/generate_runtime.py.

define noundef i32 @looptree_place_ranks32(ptr nocapture noundef %0, i64 noundef %1, ptr nocapture noundef readonly %2, i64 noundef %3) local_unnamed_addr nofree norecurse nosync nounwind memory(argmem: readwrite) {
  %5 = add nsw i64 %1, -1
  %6 = getelementptr inbounds float, ptr %0, i64 %5
  %7 = load float, ptr %6, align 4
  %8 = icmp sgt i64 %1, 1
  %9 = fcmp ord float %7, 0.000000e+00
  %10 = select i1 %8, i1 %9, i1 false
  br i1 %10, label %24, label %14

11:
  %12 = getelementptr inbounds float, ptr %0, i64 %32
  %13 = load float, ptr %12, align 4
  br label %14

14:
  %15 = phi float [ %7, %4 ], [ %13, %11 ]
  %16 = phi float [ %7, %4 ], [ %31, %11 ]
  %17 = phi i64 [ %5, %4 ], [ %32, %11 ]
  %18 = getelementptr inbounds float, ptr %0, i64 %17
  store float %7, ptr %18, align 4
  store float %15, ptr %6, align 4
  %19 = fcmp ord float %16, 0.000000e+00
  %20 = icmp sgt i64 %3, 0
  %21 = and i1 %19, %20
  br i1 %21, label %22, label %156

22:
  %23 = sitofp i64 %5 to double
  br label %39

24:
  %25 = phi i64 [ %32, %24 ], [ %5, %4 ]
  %26 = phi float [ %31, %24 ], [ %7, %4 ]
  %27 = phi i64 [ %33, %24 ], [ 0, %4 ]
  %28 = getelementptr inbounds float, ptr %0, i64 %27
  %29 = load float, ptr %28, align 4
  %30 = fcmp ugt float %29, %26
  %31 = select i1 %30, float %29, float %26
  %32 = select i1 %30, i64 %27, i64 %25
  %33 = add nuw nsw i64 %27, 1
  %34 = icmp slt i64 %33, %5
  %35 = fcmp ord float %31, 0.000000e+00
  %36 = select i1 %34, i1 %35, i1 false
  br i1 %36, label %24, label %11

37:
  %38 = phi i64 [ %80, %132 ], [ %153, %147 ]
  br label %39

39:
  %40 = phi i64 [ %75, %37 ], [ 0, %22 ]
  %41 = phi i64 [ %38, %37 ], [ %5, %22 ]
  %42 = phi i64 [ %101, %37 ], [ %1, %22 ]
  br label %43

43:
  %44 = phi i64 [ %75, %70 ], [ %40, %39 ]
  %45 = phi i64 [ %72, %70 ], [ %41, %39 ]
  br label %46

46:
  %47 = phi i64 [ %5, %43 ], [ %65, %64 ]
  %48 = phi i64 [ 0, %43 ], [ %66, %64 ]
  %49 = getelementptr inbounds double, ptr %2, i64 %48
  %50 = load double, ptr %49, align 8
  %51 = fcmp ogt double %50, 0.000000e+00
  br i1 %51, label %52, label %57

52:
  %53 = fcmp olt double %50, 1.000000e+00
  br i1 %53, label %54, label %57

54:
  %55 = fmul double %50, %23
  %56 = fptosi double %55 to i64
  br label %57

57:
  %58 = phi i64 [ %56, %54 ], [ 0, %46 ], [ %5, %52 ]
  %59 = add nsw i64 %58, 1
  %60 = icmp slt i64 %59, %44
  br i1 %60, label %64, label %61

61:
  %62 = tail call i64 @llvm.smax.i64(i64 %58, i64 %44)
  %63 = tail call i64 @llvm.smin.i64(i64 %47, i64 %62)
  br label %64

64:
  %65 = phi i64 [ %63, %61 ], [ %47, %57 ]
  %66 = add nuw nsw i64 %48, 1
  %67 = icmp eq i64 %66, %3
  br i1 %67, label %68, label %46

68:
  %69 = icmp slt i64 %65, %5
  br i1 %69, label %70, label %156

70:
  %71 = icmp slt i64 %65, %45
  %72 = select i1 %71, i64 %45, i64 %5
  %73 = sub nsw i64 %72, %44
  %74 = icmp sgt i64 %73, 1
  %75 = add nsw i64 %65, 1
  br i1 %74, label %76, label %43

76:
  %77 = phi i64 [ %154, %147 ], [ %73, %70 ]
  %78 = phi i64 [ %151, %147 ], [ %72, %70 ]
  %79 = phi i64 [ %150, %147 ], [ %44, %70 ]
  %80 = phi i64 [ %153, %147 ], [ %72, %70 ]
  %81 = phi i64 [ %101, %147 ], [ %42, %70 ]
  %82 = mul i64 %81, 6364136223846793005
  %83 = add i64 %82, 1442695040888963407
  %84 = zext i64 %83 to i128
  %85 = zext nneg i64 %77 to i128
  %86 = mul nuw nsw i128 %85, %84
  %87 = lshr i128 %86, 64
  %88 = trunc nuw nsw i128 %87 to i64
  %89 = getelementptr float, ptr %0, i64 %79
  %90 = getelementptr float, ptr %89, i64 %88
  %91 = load float, ptr %90, align 4
  %92 = mul i64 %83, 6364136223846793005
  %93 = add i64 %92, 1442695040888963407
  %94 = zext i64 %93 to i128
  %95 = mul nuw nsw i128 %94, %85
  %96 = lshr i128 %95, 64
  %97 = trunc nuw nsw i128 %96 to i64
  %98 = getelementptr float, ptr %89, i64 %97
  %99 = load float, ptr %98, align 4
  %100 = mul i64 %93, 6364136223846793005
  %101 = add i64 %100, 1442695040888963407
  %102 = zext i64 %101 to i128
  %103 = mul nuw nsw i128 %102, %85
  %104 = lshr i128 %103, 64
  %105 = trunc nuw nsw i128 %104 to i64
  %106 = getelementptr float, ptr %89, i64 %105
  %107 = load float, ptr %106, align 4
  %108 = fcmp olt float %91, %99
  %109 = select i1 %108, float %91, float %99
  %110 = fcmp ogt float %91, %99
  %111 = select i1 %110, float %91, float %99
  %112 = fcmp olt float %111, %107
  %113 = select i1 %112, float %111, float %107
  %114 = fcmp ogt float %109, %113
  %115 = select i1 %114, float %109, float %113
  %116 = icmp slt i64 %79, %78
  br i1 %116, label %120, label %132

117:
  %118 = icmp eq i64 %129, %79
  br i1 %118, label %119, label %147

119:
  br i1 %116, label %135, label %132

120:
  %121 = phi i64 [ %130, %120 ], [ %79, %76 ]
  %122 = phi i64 [ %129, %120 ], [ %79, %76 ]
  %123 = getelementptr inbounds float, ptr %0, i64 %121
  %124 = load float, ptr %123, align 4
  %125 = getelementptr inbounds float, ptr %0, i64 %122
  %126 = load float, ptr %125, align 4
  store float %126, ptr %123, align 4
  store float %124, ptr %125, align 4
  %127 = fcmp olt float %124, %115
  %128 = zext i1 %127 to i64
  %129 = add nsw i64 %122, %128
  %130 = add nsw i64 %121, 1
  %131 = icmp eq i64 %130, %78
  br i1 %131, label %117, label %120

132:
  %133 = phi i64 [ %79, %119 ], [ %79, %76 ], [ %144, %135 ]
  %134 = icmp slt i64 %65, %133
  br i1 %134, label %37, label %147

135:
  %136 = phi i64 [ %145, %135 ], [ %79, %119 ]
  %137 = phi i64 [ %144, %135 ], [ %79, %119 ]
  %138 = getelementptr inbounds float, ptr %0, i64 %136
  %139 = load float, ptr %138, align 4
  %140 = getelementptr inbounds float, ptr %0, i64 %137
  %141 = load float, ptr %140, align 4
  store float %141, ptr %138, align 4
  store float %139, ptr %140, align 4
  %142 = fcmp ole float %139, %115
  %143 = zext i1 %142 to i64
  %144 = add nsw i64 %137, %143
  %145 = add nsw i64 %136, 1
  %146 = icmp eq i64 %145, %78
  br i1 %146, label %132, label %135

147:
  %148 = phi i64 [ %133, %132 ], [ %129, %117 ]
  %149 = icmp slt i64 %65, %148
  %150 = select i1 %149, i64 %79, i64 %148
  %151 = select i1 %149, i64 %148, i64 %78
  %152 = icmp sgt i64 %151, %75
  %153 = select i1 %152, i64 %151, i64 %80
  %154 = sub nsw i64 %151, %150
  %155 = icmp sgt i64 %154, 1
  br i1 %155, label %76, label %37

156:
  ret i32 0
}

define noundef i32 @looptree_place_ranks64(ptr nocapture noundef %0, i64 noundef %1, ptr nocapture noundef readonly %2, i64 noundef %3) local_unnamed_addr nofree norecurse nosync nounwind memory(argmem: readwrite) {
  %5 = add nsw i64 %1, -1
  %6 = getelementptr inbounds double, ptr %0, i64 %5
  %7 = load double, ptr %6, align 8
  %8 = icmp sgt i64 %1, 1
  %9 = fcmp ord double %7, 0.000000e+00
  %10 = select i1 %8, i1 %9, i1 false
  br i1 %10, label %24, label %14

11:
  %12 = getelementptr inbounds double, ptr %0, i64 %32
  %13 = load double, ptr %12, align 8
  br label %14

14:
  %15 = phi double [ %7, %4 ], [ %13, %11 ]
  %16 = phi double [ %7, %4 ], [ %31, %11 ]
  %17 = phi i64 [ %5, %4 ], [ %32, %11 ]
  %18 = getelementptr inbounds double, ptr %0, i64 %17
  store double %7, ptr %18, align 8
  store double %15, ptr %6, align 8
  %19 = fcmp ord double %16, 0.000000e+00
  %20 = icmp sgt i64 %3, 0
  %21 = and i1 %19, %20
  br i1 %21, label %22, label %156

22:
  %23 = sitofp i64 %5 to double
  br label %39

24:
  %25 = phi i64 [ %32, %24 ], [ %5, %4 ]
  %26 = phi double [ %31, %24 ], [ %7, %4 ]
  %27 = phi i64 [ %33, %24 ], [ 0, %4 ]
  %28 = getelementptr inbounds double, ptr %0, i64 %27
  %29 = load double, ptr %28, align 8
  %30 = fcmp ugt double %29, %26
  %31 = select i1 %30, double %29, double %26
  %32 = select i1 %30, i64 %27, i64 %25
  %33 = add nuw nsw i64 %27, 1
  %34 = icmp slt i64 %33, %5
  %35 = fcmp ord double %31, 0.000000e+00
  %36 = select i1 %34, i1 %35, i1 false
  br i1 %36, label %24, label %11

37:
  %38 = phi i64 [ %80, %132 ], [ %153, %147 ]
  br label %39

39:
  %40 = phi i64 [ %75, %37 ], [ 0, %22 ]
  %41 = phi i64 [ %38, %37 ], [ %5, %22 ]
  %42 = phi i64 [ %101, %37 ], [ %1, %22 ]
  br label %43

43:
  %44 = phi i64 [ %75, %70 ], [ %40, %39 ]
  %45 = phi i64 [ %72, %70 ], [ %41, %39 ]
  br label %46

46:
  %47 = phi i64 [ %5, %43 ], [ %65, %64 ]
  %48 = phi i64 [ 0, %43 ], [ %66, %64 ]
  %49 = getelementptr inbounds double, ptr %2, i64 %48
  %50 = load double, ptr %49, align 8
  %51 = fcmp ogt double %50, 0.000000e+00
  br i1 %51, label %52, label %57

52:
  %53 = fcmp olt double %50, 1.000000e+00
  br i1 %53, label %54, label %57

54:
  %55 = fmul double %50, %23
  %56 = fptosi double %55 to i64
  br label %57

57:
  %58 = phi i64 [ %56, %54 ], [ 0, %46 ], [ %5, %52 ]
  %59 = add nsw i64 %58, 1
  %60 = icmp slt i64 %59, %44
  br i1 %60, label %64, label %61

61:
  %62 = tail call i64 @llvm.smax.i64(i64 %58, i64 %44)
  %63 = tail call i64 @llvm.smin.i64(i64 %47, i64 %62)
  br label %64

64:
  %65 = phi i64 [ %63, %61 ], [ %47, %57 ]
  %66 = add nuw nsw i64 %48, 1
  %67 = icmp eq i64 %66, %3
  br i1 %67, label %68, label %46

68:
  %69 = icmp slt i64 %65, %5
  br i1 %69, label %70, label %156

70:
  %71 = icmp slt i64 %65, %45
  %72 = select i1 %71, i64 %45, i64 %5
  %73 = sub nsw i64 %72, %44
  %74 = icmp sgt i64 %73, 1
  %75 = add nsw i64 %65, 1
  br i1 %74, label %76, label %43

76:
  %77 = phi i64 [ %154, %147 ], [ %73, %70 ]
  %78 = phi i64 [ %151, %147 ], [ %72, %70 ]
  %79 = phi i64 [ %150, %147 ], [ %44, %70 ]
  %80 = phi i64 [ %153, %147 ], [ %72, %70 ]
  %81 = phi i64 [ %101, %147 ], [ %42, %70 ]
  %82 = mul i64 %81, 6364136223846793005
  %83 = add i64 %82, 1442695040888963407
  %84 = zext i64 %83 to i128
  %85 = zext nneg i64 %77 to i128
  %86 = mul nuw nsw i128 %85, %84
  %87 = lshr i128 %86, 64
  %88 = trunc nuw nsw i128 %87 to i64
  %89 = getelementptr double, ptr %0, i64 %79
  %90 = getelementptr double, ptr %89, i64 %88
  %91 = load double, ptr %90, align 8
  %92 = mul i64 %83, 6364136223846793005
  %93 = add i64 %92, 1442695040888963407
  %94 = zext i64 %93 to i128
  %95 = mul nuw nsw i128 %94, %85
  %96 = lshr i128 %95, 64
  %97 = trunc nuw nsw i128 %96 to i64
  %98 = getelementptr double, ptr %89, i64 %97
  %99 = load double, ptr %98, align 8
  %100 = mul i64 %93, 6364136223846793005
  %101 = add i64 %100, 1442695040888963407
  %102 = zext i64 %101 to i128
  %103 = mul nuw nsw i128 %102, %85
  %104 = lshr i128 %103, 64
  %105 = trunc nuw nsw i128 %104 to i64
  %106 = getelementptr double, ptr %89, i64 %105
  %107 = load double, ptr %106, align 8
  %108 = fcmp olt double %91, %99
  %109 = select i1 %108, double %91, double %99
  %110 = fcmp ogt double %91, %99
  %111 = select i1 %110, double %91, double %99
  %112 = fcmp olt double %111, %107
  %113 = select i1 %112, double %111, double %107
  %114 = fcmp ogt double %109, %113
  %115 = select i1 %114, double %109, double %113
  %116 = icmp slt i64 %79, %78
  br i1 %116, label %120, label %132

117:
  %118 = icmp eq i64 %129, %79
  br i1 %118, label %119, label %147

119:
  br i1 %116, label %135, label %132

120:
  %121 = phi i64 [ %130, %120 ], [ %79, %76 ]
  %122 = phi i64 [ %129, %120 ], [ %79, %76 ]
  %123 = getelementptr inbounds double, ptr %0, i64 %121
  %124 = load double, ptr %123, align 8
  %125 = getelementptr inbounds double, ptr %0, i64 %122
  %126 = load double, ptr %125, align 8
  store double %126, ptr %123, align 8
  store double %124, ptr %125, align 8
  %127 = fcmp olt double %124, %115
  %128 = zext i1 %127 to i64
  %129 = add nsw i64 %122, %128
  %130 = add nsw i64 %121, 1
  %131 = icmp eq i64 %130, %78
  br i1 %131, label %117, label %120

132:
  %133 = phi i64 [ %79, %119 ], [ %79, %76 ], [ %144, %135 ]
  %134 = icmp slt i64 %65, %133
  br i1 %134, label %37, label %147

135:
  %136 = phi i64 [ %145, %135 ], [ %79, %119 ]
  %137 = phi i64 [ %144, %135 ], [ %79, %119 ]
  %138 = getelementptr inbounds double, ptr %0, i64 %136
  %139 = load double, ptr %138, align 8
  %140 = getelementptr inbounds double, ptr %0, i64 %137
  %141 = load double, ptr %140, align 8
  store double %141, ptr %138, align 8
  store double %139, ptr %140, align 8
  %142 = fcmp ole double %139, %115
  %143 = zext i1 %142 to i64
  %144 = add nsw i64 %137, %143
  %145 = add nsw i64 %136, 1
  %146 = icmp eq i64 %145, %78
  br i1 %146, label %132, label %135

147:
  %148 = phi i64 [ %133, %132 ], [ %129, %117 ]
  %149 = icmp slt i64 %65, %148
  %150 = select i1 %149, i64 %79, i64 %148
  %151 = select i1 %149, i64 %148, i64 %78
  %152 = icmp sgt i64 %151, %75
  %153 = select i1 %152, i64 %151, i64 %80
  %154 = sub nsw i64 %151, %150
  %155 = icmp sgt i64 %154, 1
  br i1 %155, label %76, label %37

156:
  ret i32 0
}

declare i64 @llvm.smax.i64(i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare i64 @llvm.smin.i64(i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)
