; Exports: looptree_solve looptree_cholesky
; Made from matrices.c by tools/generate_runtime.py.

define double @looptree_solve(ptr nocapture noundef %0, ptr nocapture noundef %1, i64 noundef %2, i64 noundef %3) local_unnamed_addr nofree norecurse nosync nounwind memory(argmem: readwrite) {
  %5 = icmp eq i64 %2, 0
  br i1 %5, label %23, label %6

6:
  %7 = mul i64 %2, %2
  %8 = tail call i64 @llvm.umax.i64(i64 %7, i64 1)
  br label %11

9:
  %10 = fcmp ord double %20, 0.000000e+00
  br label %23

11:
  %12 = phi double [ %19, %11 ], [ 0.000000e+00, %6 ]
  %13 = phi i64 [ %21, %11 ], [ 0, %6 ]
  %14 = phi double [ %20, %11 ], [ 0.000000e+00, %6 ]
  %15 = getelementptr inbounds double, ptr %0, i64 %13
  %16 = load double, ptr %15, align 8
  %17 = tail call double @llvm.fabs.f64(double %16)
  %18 = fcmp ogt double %12, %17
  %19 = select i1 %18, double %12, double %17
  %20 = fadd double %14, %16
  %21 = add nuw nsw i64 %13, 1
  %22 = icmp eq i64 %21, %8
  br i1 %22, label %9, label %11

23:
  %24 = phi i1 [ true, %4 ], [ %10, %9 ]
  %25 = phi double [ 0.000000e+00, %4 ], [ %19, %9 ]
  %26 = fcmp ogt double %25, 1.000000e-15
  %27 = fcmp olt double %25, 1.000000e+15
  %28 = and i1 %26, %27
  %29 = select i1 %28, i1 %24, i1 false
  %30 = fmul double %25, 0x3E7AD7F29ABCAF48
  %31 = select i1 %29, double %30, double 0x7FF0000000000000
  %32 = icmp slt i64 %2, 1
  %33 = icmp sgt i64 %3, 0
  %34 = tail call i64 @llvm.smax.i64(i64 %2, i64 0)
  %35 = icmp slt i64 %2, 1
  br i1 %35, label %136, label %36

36:
  %37 = phi double [ %69, %134 ], [ 1.000000e+00, %23 ]
  %38 = phi i64 [ %39, %134 ], [ 0, %23 ]
  %39 = add nuw i64 %38, 1
  %40 = getelementptr double, ptr %0, i64 %38
  %41 = icmp slt i64 %39, %2
  br i1 %41, label %50, label %42

42:
  %43 = phi i64 [ %38, %36 ], [ %62, %50 ]
  %44 = mul nsw i64 %43, %2
  %45 = getelementptr double, ptr %0, i64 %44
  %46 = getelementptr double, ptr %45, i64 %38
  %47 = load double, ptr %46, align 8
  %48 = tail call double @llvm.fabs.f64(double %47)
  %49 = fcmp ogt double %48, %31
  br i1 %49, label %65, label %136

50:
  %51 = phi i64 [ %63, %50 ], [ %39, %36 ]
  %52 = phi i64 [ %62, %50 ], [ %38, %36 ]
  %53 = mul nsw i64 %51, %2
  %54 = getelementptr double, ptr %40, i64 %53
  %55 = load double, ptr %54, align 8
  %56 = tail call double @llvm.fabs.f64(double %55)
  %57 = mul nsw i64 %52, %2
  %58 = getelementptr double, ptr %40, i64 %57
  %59 = load double, ptr %58, align 8
  %60 = tail call double @llvm.fabs.f64(double %59)
  %61 = fcmp ogt double %56, %60
  %62 = select i1 %61, i64 %51, i64 %52
  %63 = add nuw nsw i64 %51, 1
  %64 = icmp slt i64 %63, %2
  br i1 %64, label %50, label %42

65:
  %66 = icmp eq i64 %43, %38
  %67 = fneg double %47
  %68 = select i1 %66, double %47, double %67
  %69 = fmul double %37, %68
  br i1 %66, label %94, label %70

70:
  %71 = mul nsw i64 %38, %2
  %72 = getelementptr inbounds double, ptr %0, i64 %71
  br i1 %32, label %81, label %73

73:
  %74 = phi i64 [ %79, %73 ], [ 0, %70 ]
  %75 = getelementptr inbounds double, ptr %72, i64 %74
  %76 = load double, ptr %75, align 8
  %77 = getelementptr inbounds double, ptr %45, i64 %74
  %78 = load double, ptr %77, align 8
  store double %78, ptr %75, align 8
  store double %76, ptr %77, align 8
  %79 = add nuw nsw i64 %74, 1
  %80 = icmp eq i64 %79, %2
  br i1 %80, label %81, label %73

81:
  %82 = mul nsw i64 %38, %3
  %83 = getelementptr inbounds double, ptr %1, i64 %82
  %84 = mul nsw i64 %43, %3
  %85 = getelementptr inbounds double, ptr %1, i64 %84
  br i1 %33, label %86, label %94

86:
  %87 = phi i64 [ %92, %86 ], [ 0, %81 ]
  %88 = getelementptr inbounds double, ptr %83, i64 %87
  %89 = load double, ptr %88, align 8
  %90 = getelementptr inbounds double, ptr %85, i64 %87
  %91 = load double, ptr %90, align 8
  store double %91, ptr %88, align 8
  store double %89, ptr %90, align 8
  %92 = add nuw nsw i64 %87, 1
  %93 = icmp eq i64 %92, %3
  br i1 %93, label %94, label %86

94:
  br i1 %41, label %95, label %134

95:
  %96 = mul nsw i64 %38, %2
  %97 = getelementptr double, ptr %40, i64 %96
  %98 = sub nsw i64 %2, %38
  %99 = icmp sgt i64 %98, 0
  %100 = mul nsw i64 %38, %3
  %101 = getelementptr inbounds double, ptr %1, i64 %100
  br label %102

102:
  %103 = phi i64 [ %39, %95 ], [ %132, %131 ]
  %104 = mul nsw i64 %103, %2
  %105 = getelementptr double, ptr %40, i64 %104
  %106 = load double, ptr %105, align 8
  %107 = fdiv double %106, %47
  br i1 %99, label %108, label %118

108:
  %109 = phi i64 [ %116, %108 ], [ 0, %102 ]
  %110 = getelementptr inbounds double, ptr %97, i64 %109
  %111 = load double, ptr %110, align 8
  %112 = fmul double %107, %111
  %113 = getelementptr inbounds double, ptr %105, i64 %109
  %114 = load double, ptr %113, align 8
  %115 = fsub double %114, %112
  store double %115, ptr %113, align 8
  %116 = add nuw nsw i64 %109, 1
  %117 = icmp eq i64 %116, %98
  br i1 %117, label %118, label %108

118:
  %119 = mul nsw i64 %103, %3
  %120 = getelementptr inbounds double, ptr %1, i64 %119
  br i1 %33, label %121, label %131

121:
  %122 = phi i64 [ %129, %121 ], [ 0, %118 ]
  %123 = getelementptr inbounds double, ptr %101, i64 %122
  %124 = load double, ptr %123, align 8
  %125 = fmul double %107, %124
  %126 = getelementptr inbounds double, ptr %120, i64 %122
  %127 = load double, ptr %126, align 8
  %128 = fsub double %127, %125
  store double %128, ptr %126, align 8
  %129 = add nuw nsw i64 %122, 1
  %130 = icmp eq i64 %129, %3
  br i1 %130, label %131, label %121

131:
  %132 = add nuw nsw i64 %103, 1
  %133 = icmp slt i64 %132, %2
  br i1 %133, label %102, label %134

134:
  %135 = icmp eq i64 %39, %34
  br i1 %135, label %136, label %36

136:
  %137 = phi i64 [ 0, %23 ], [ %39, %134 ], [ %38, %42 ]
  %138 = phi double [ 1.000000e+00, %23 ], [ %69, %134 ], [ %37, %42 ]
  %139 = icmp slt i64 %137, %2
  %140 = or i1 %139, %32
  %141 = select i1 %139, double 0.000000e+00, double %138
  br i1 %140, label %187, label %142

142:
  %143 = add nuw i64 %2, 1
  br label %145

144:
  br i1 %155, label %145, label %187

145:
  %146 = phi i64 [ %2, %142 ], [ %147, %144 ]
  %147 = add nsw i64 %146, -1
  br i1 %33, label %148, label %153

148:
  %149 = mul i64 %147, %143
  %150 = getelementptr inbounds double, ptr %0, i64 %149
  %151 = mul nsw i64 %147, %3
  %152 = getelementptr double, ptr %1, i64 %151
  br label %159

153:
  %154 = getelementptr double, ptr %0, i64 %147
  %155 = icmp sgt i64 %146, 1
  br i1 %155, label %156, label %187

156:
  %157 = mul nsw i64 %147, %3
  %158 = getelementptr inbounds double, ptr %1, i64 %157
  br label %167

159:
  %160 = phi i64 [ 0, %148 ], [ %165, %159 ]
  %161 = load double, ptr %150, align 8
  %162 = getelementptr double, ptr %152, i64 %160
  %163 = load double, ptr %162, align 8
  %164 = fdiv double %163, %161
  store double %164, ptr %162, align 8
  %165 = add nuw nsw i64 %160, 1
  %166 = icmp eq i64 %165, %3
  br i1 %166, label %153, label %159

167:
  %168 = phi i64 [ 0, %156 ], [ %185, %184 ]
  %169 = mul nsw i64 %168, %3
  %170 = getelementptr inbounds double, ptr %1, i64 %169
  %171 = mul nuw nsw i64 %168, %2
  %172 = getelementptr double, ptr %154, i64 %171
  %173 = load double, ptr %172, align 8
  br i1 %33, label %174, label %184

174:
  %175 = phi i64 [ %182, %174 ], [ 0, %167 ]
  %176 = getelementptr inbounds double, ptr %158, i64 %175
  %177 = load double, ptr %176, align 8
  %178 = fmul double %173, %177
  %179 = getelementptr inbounds double, ptr %170, i64 %175
  %180 = load double, ptr %179, align 8
  %181 = fsub double %180, %178
  store double %181, ptr %179, align 8
  %182 = add nuw nsw i64 %175, 1
  %183 = icmp eq i64 %182, %3
  br i1 %183, label %184, label %174

184:
  %185 = add nuw nsw i64 %168, 1
  %186 = icmp slt i64 %185, %147
  br i1 %186, label %167, label %144

187:
  %188 = phi double [ %141, %136 ], [ %138, %153 ], [ %138, %144 ]
  ret double %188
}

declare double @llvm.fabs.f64(double) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

define noundef double @looptree_cholesky(ptr nocapture noundef %0, i64 noundef %1) local_unnamed_addr nofree norecurse nosync nounwind memory(argmem: readwrite) {
  %3 = icmp eq i64 %1, 0
  br i1 %3, label %21, label %4

4:
  %5 = mul i64 %1, %1
  %6 = tail call i64 @llvm.umax.i64(i64 %5, i64 1)
  br label %9

7:
  %8 = fcmp ord double %18, 0.000000e+00
  br label %21

9:
  %10 = phi double [ %17, %9 ], [ 0.000000e+00, %4 ]
  %11 = phi i64 [ %19, %9 ], [ 0, %4 ]
  %12 = phi double [ %18, %9 ], [ 0.000000e+00, %4 ]
  %13 = getelementptr inbounds double, ptr %0, i64 %11
  %14 = load double, ptr %13, align 8
  %15 = tail call double @llvm.fabs.f64(double %14)
  %16 = fcmp ogt double %10, %15
  %17 = select i1 %16, double %10, double %15
  %18 = fadd double %12, %14
  %19 = add nuw nsw i64 %11, 1
  %20 = icmp eq i64 %19, %6
  br i1 %20, label %7, label %9

21:
  %22 = phi i1 [ true, %2 ], [ %8, %7 ]
  %23 = phi double [ 0.000000e+00, %2 ], [ %17, %7 ]
  %24 = fcmp ogt double %23, 1.000000e-15
  %25 = fcmp olt double %23, 1.000000e+15
  %26 = and i1 %24, %25
  %27 = select i1 %26, i1 %22, i1 false
  %28 = fmul double %23, 0x3E7AD7F29ABCAF48
  %29 = select i1 %27, double %28, double 0x7FF0000000000000
  %30 = icmp sgt i64 %1, 0
  br i1 %30, label %31, label %85

31:
  %32 = add nuw i64 %1, 1
  br label %36

33:
  %34 = add nuw i64 %37, 1
  %35 = icmp eq i64 %78, %1
  br i1 %35, label %85, label %36

36:
  %37 = phi i64 [ 1, %31 ], [ %34, %33 ]
  %38 = phi i64 [ 0, %31 ], [ %78, %33 ]
  %39 = mul nuw nsw i64 %38, %1
  %40 = getelementptr double, ptr %0, i64 %39
  br label %41

41:
  %42 = phi i64 [ 0, %36 ], [ %75, %73 ]
  %43 = getelementptr double, ptr %40, i64 %42
  %44 = load double, ptr %43, align 8
  %45 = icmp eq i64 %42, 0
  br i1 %45, label %49, label %46

46:
  %47 = mul nuw nsw i64 %42, %1
  %48 = getelementptr double, ptr %0, i64 %47
  br label %54

49:
  %50 = phi double [ %44, %41 ], [ %62, %54 ]
  %51 = icmp ne i64 %38, %42
  %52 = fcmp ogt double %50, %29
  %53 = select i1 %51, i1 true, i1 %52
  br i1 %53, label %65, label %85

54:
  %55 = phi i64 [ 0, %46 ], [ %63, %54 ]
  %56 = phi double [ %44, %46 ], [ %62, %54 ]
  %57 = getelementptr double, ptr %40, i64 %55
  %58 = load double, ptr %57, align 8
  %59 = getelementptr double, ptr %48, i64 %55
  %60 = load double, ptr %59, align 8
  %61 = fmul double %58, %60
  %62 = fsub double %56, %61
  %63 = add nuw nsw i64 %55, 1
  %64 = icmp eq i64 %63, %42
  br i1 %64, label %49, label %54

65:
  br i1 %51, label %68, label %66

66:
  %67 = tail call double @llvm.sqrt.f64(double %50)
  br label %73

68:
  %69 = mul i64 %42, %32
  %70 = getelementptr inbounds double, ptr %0, i64 %69
  %71 = load double, ptr %70, align 8
  %72 = fdiv double %50, %71
  br label %73

73:
  %74 = phi double [ %67, %66 ], [ %72, %68 ]
  store double %74, ptr %43, align 8
  %75 = add nuw nsw i64 %42, 1
  %76 = icmp eq i64 %75, %37
  br i1 %76, label %77, label %41

77:
  %78 = add nuw nsw i64 %38, 1
  %79 = icmp slt i64 %78, %1
  br i1 %79, label %80, label %33

80:
  %81 = phi i64 [ %83, %80 ], [ %78, %77 ]
  %82 = getelementptr double, ptr %40, i64 %81
  store double 0.000000e+00, ptr %82, align 8
  %83 = add nuw nsw i64 %81, 1
  %84 = icmp slt i64 %83, %1
  br i1 %84, label %80, label %33

85:
  %86 = phi double [ 1.000000e+00, %21 ], [ 0.000000e+00, %49 ], [ 1.000000e+00, %33 ]
  ret double %86
}

declare double @llvm.sqrt.f64(double) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare i64 @llvm.umax.i64(i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare i64 @llvm.smax.i64(i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)
