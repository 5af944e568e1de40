; Exports: looptree_legacy_normal
; Made from legacy_random.c by tools/generate_runtime.py.

define double @looptree_legacy_normal(ptr nocapture noundef %0) local_unnamed_addr nounwind {
  %2 = getelementptr inbounds i8, ptr %0, i64 48
  %3 = load i32, ptr %2, align 8
  %4 = icmp eq i32 %3, 0
  br i1 %4, label %5, label %7

5:
  %6 = getelementptr inbounds i8, ptr %0, i64 24
  br label %10

7:
  %8 = getelementptr inbounds i8, ptr %0, i64 56
  %9 = load double, ptr %8, align 8
  store i32 0, ptr %2, align 8
  store double 0.000000e+00, ptr %8, align 8
  br label %35

10:
  %11 = load ptr, ptr %6, align 8
  %12 = load ptr, ptr %0, align 8
  %13 = tail call double %11(ptr noundef %12) nobuiltin nounwind
  %14 = fmul double %13, 2.000000e+00
  %15 = fadd double %14, -1.000000e+00
  %16 = load ptr, ptr %6, align 8
  %17 = load ptr, ptr %0, align 8
  %18 = tail call double %16(ptr noundef %17) nobuiltin nounwind
  %19 = fmul double %18, 2.000000e+00
  %20 = fadd double %19, -1.000000e+00
  %21 = fmul double %15, %15
  %22 = fmul double %20, %20
  %23 = fadd double %21, %22
  %24 = fcmp oge double %23, 1.000000e+00
  %25 = fcmp oeq double %23, 0.000000e+00
  %26 = or i1 %24, %25
  br i1 %26, label %10, label %27

27:
  %28 = tail call double @log(double noundef %23) nobuiltin nounwind
  %29 = fmul double %28, -2.000000e+00
  %30 = fdiv double %29, %23
  %31 = tail call double @llvm.sqrt.f64(double %30)
  store i32 1, ptr %2, align 8
  %32 = fmul double %15, %31
  %33 = getelementptr inbounds i8, ptr %0, i64 56
  store double %32, ptr %33, align 8
  %34 = fmul double %20, %31
  br label %35

35:
  %36 = phi double [ %9, %7 ], [ %34, %27 ]
  ret double %36
}

declare double @log(double noundef) local_unnamed_addr

declare double @llvm.sqrt.f64(double) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
