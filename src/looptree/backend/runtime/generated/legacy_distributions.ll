; Exports: looptree_legacy_standard_gamma looptree_legacy_gamma looptree_legacy_chisquare looptree_legacy_f looptree_legacy_standard_t looptree_legacy_beta looptree_legacy_lognormal looptree_legacy_standard_cauchy looptree_legacy_pareto looptree_legacy_power looptree_legacy_weibull looptree_legacy_rayleigh looptree_legacy_wald looptree_legacy_geometric looptree_legacy_binomial
; Made from legacy_distributions.c by tools/generate_runtime.py.

define double @looptree_legacy_standard_gamma(ptr noundef %0, double noundef %1) local_unnamed_addr nounwind {
  %3 = fcmp oeq double %1, 0.000000e+00
  br i1 %3, label %77, label %4

4:
  %5 = fcmp ugt double %1, 1.000000e+00
  br i1 %5, label %42, label %6

6:
  %7 = fcmp oeq double %1, 1.000000e+00
  %8 = getelementptr inbounds i8, ptr %0, i64 24
  br i1 %7, label %9, label %16

9:
  %10 = load ptr, ptr %8, align 8
  %11 = load ptr, ptr %0, align 8
  %12 = tail call double %10(ptr noundef %11) nobuiltin nounwind
  %13 = fsub double 1.000000e+00, %12
  %14 = tail call double @log(double noundef %13) nobuiltin nounwind
  %15 = fneg double %14
  br label %77

16:
  %17 = fsub double 1.000000e+00, %1
  %18 = fdiv double 1.000000e+00, %1
  br label %19

19:
  %20 = load ptr, ptr %8, align 8
  %21 = load ptr, ptr %0, align 8
  %22 = tail call double %20(ptr noundef %21) nobuiltin nounwind
  %23 = load ptr, ptr %8, align 8
  %24 = load ptr, ptr %0, align 8
  %25 = tail call double %23(ptr noundef %24) nobuiltin nounwind
  %26 = fsub double 1.000000e+00, %25
  %27 = tail call double @log(double noundef %26) nobuiltin nounwind
  %28 = fcmp ole double %22, %17
  br i1 %28, label %34, label %29

29:
  %30 = fsub double 1.000000e+00, %22
  %31 = fdiv double %30, %1
  %32 = tail call double @log(double noundef %31) nobuiltin nounwind
  %33 = fneg double %32
  br label %34

34:
  %35 = phi double [ %33, %29 ], [ 0.000000e+00, %19 ]
  %36 = fmul double %35, %1
  %37 = fadd double %17, %36
  %38 = select i1 %28, double %22, double %37
  %39 = tail call double @pow(double noundef %38, double noundef %18) nobuiltin nounwind
  %40 = fsub double %35, %27
  %41 = fcmp ugt double %39, %40
  br i1 %41, label %19, label %77

42:
  %43 = fadd double %1, 0xBFD5555555555555
  %44 = fmul double %43, 9.000000e+00
  %45 = tail call double @llvm.sqrt.f64(double %44)
  %46 = fdiv double 1.000000e+00, %45
  %47 = getelementptr inbounds i8, ptr %0, i64 24
  br label %48

48:
  %49 = tail call double @looptree_legacy_normal(ptr noundef %0) nobuiltin nounwind
  %50 = fmul double %46, %49
  %51 = fadd double %50, 1.000000e+00
  %52 = fcmp ugt double %51, 0.000000e+00
  br i1 %52, label %53, label %74

53:
  %54 = fmul double %51, %51
  %55 = fmul double %51, %54
  %56 = load ptr, ptr %47, align 8
  %57 = load ptr, ptr %0, align 8
  %58 = tail call double %56(ptr noundef %57) nobuiltin nounwind
  %59 = fmul double %49, %49
  %60 = fmul double %59, 3.310000e-02
  %61 = fmul double %59, %60
  %62 = fsub double 1.000000e+00, %61
  %63 = fcmp olt double %58, %62
  br i1 %63, label %75, label %64

64:
  %65 = tail call double @log(double noundef %58) nobuiltin nounwind
  %66 = fmul double %49, 5.000000e-01
  %67 = fmul double %49, %66
  %68 = fsub double 1.000000e+00, %55
  %69 = tail call double @log(double noundef %55) nobuiltin nounwind
  %70 = fadd double %68, %69
  %71 = fmul double %43, %70
  %72 = fadd double %67, %71
  %73 = fcmp olt double %65, %72
  br i1 %73, label %75, label %74

74:
  br label %48

75:
  %76 = fmul double %43, %55
  br label %77

77:
  %78 = phi double [ 0.000000e+00, %2 ], [ %15, %9 ], [ %76, %75 ], [ %39, %34 ]
  ret double %78
}

declare double @llvm.sqrt.f64(double) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare double @looptree_legacy_normal(ptr noundef) local_unnamed_addr

declare double @log(double noundef) local_unnamed_addr

define double @looptree_legacy_gamma(ptr noundef %0, double noundef %1, double noundef %2) local_unnamed_addr nounwind {
  %4 = tail call double @looptree_legacy_standard_gamma(ptr noundef %0, double noundef %1) nobuiltin
  %5 = fmul double %4, %2
  ret double %5
}

define double @looptree_legacy_chisquare(ptr noundef %0, double noundef %1) local_unnamed_addr nounwind {
  %3 = fmul double %1, 5.000000e-01
  %4 = tail call double @looptree_legacy_standard_gamma(ptr noundef %0, double noundef %3) nobuiltin
  %5 = fmul double %4, 2.000000e+00
  ret double %5
}

define double @looptree_legacy_f(ptr noundef %0, double noundef %1, double noundef %2) local_unnamed_addr nounwind {
  %4 = fmul double %1, 5.000000e-01
  %5 = tail call double @looptree_legacy_standard_gamma(ptr noundef %0, double noundef %4) nobuiltin
  %6 = fmul double %5, 2.000000e+00
  %7 = fmul double %6, %2
  %8 = fmul double %2, 5.000000e-01
  %9 = tail call double @looptree_legacy_standard_gamma(ptr noundef %0, double noundef %8) nobuiltin
  %10 = fmul double %9, 2.000000e+00
  %11 = fmul double %10, %1
  %12 = fdiv double %7, %11
  ret double %12
}

define double @looptree_legacy_standard_t(ptr noundef %0, double noundef %1) local_unnamed_addr nounwind {
  %3 = fmul double %1, 5.000000e-01
  %4 = tail call double @llvm.sqrt.f64(double %3)
  %5 = tail call double @looptree_legacy_normal(ptr noundef %0) nobuiltin nounwind
  %6 = fmul double %4, %5
  %7 = tail call double @looptree_legacy_standard_gamma(ptr noundef %0, double noundef %3) nobuiltin
  %8 = tail call double @llvm.sqrt.f64(double %7)
  %9 = fdiv double %6, %8
  ret double %9
}

define double @looptree_legacy_beta(ptr noundef %0, double noundef %1, double noundef %2) local_unnamed_addr nounwind {
  %4 = fcmp ole double %1, 1.000000e+00
  %5 = fcmp ole double %2, 1.000000e+00
  %6 = and i1 %4, %5
  %7 = getelementptr inbounds i8, ptr %0, i64 24
  %8 = fdiv double 1.000000e+00, %1
  %9 = fdiv double 1.000000e+00, %2
  br i1 %6, label %10, label %40

10:
  %11 = load ptr, ptr %7, align 8
  %12 = load ptr, ptr %0, align 8
  %13 = tail call double %11(ptr noundef %12) nobuiltin nounwind
  %14 = load ptr, ptr %7, align 8
  %15 = load ptr, ptr %0, align 8
  %16 = tail call double %14(ptr noundef %15) nobuiltin nounwind
  %17 = tail call double @pow(double noundef %13, double noundef %8) nobuiltin nounwind
  %18 = tail call double @pow(double noundef %16, double noundef %9) nobuiltin nounwind
  %19 = fadd double %17, %18
  %20 = fcmp ogt double %19, 1.000000e+00
  br i1 %20, label %10, label %21

21:
  %22 = fcmp ogt double %19, 0.000000e+00
  br i1 %22, label %23, label %25

23:
  %24 = fdiv double %17, %19
  br label %45

25:
  %26 = tail call double @log(double noundef %13) nobuiltin nounwind
  %27 = fdiv double %26, %1
  %28 = tail call double @log(double noundef %16) nobuiltin nounwind
  %29 = fdiv double %28, %2
  %30 = fcmp ogt double %27, %29
  %31 = select i1 %30, double %27, double %29
  %32 = fsub double %27, %31
  %33 = tail call double @exp(double noundef %32) nobuiltin nounwind
  %34 = fsub double %29, %31
  %35 = tail call double @exp(double noundef %34) nobuiltin nounwind
  %36 = fadd double %33, %35
  %37 = tail call double @log(double noundef %36) nobuiltin nounwind
  %38 = fsub double %32, %37
  %39 = tail call double @exp(double noundef %38) nobuiltin nounwind
  br label %45

40:
  %41 = tail call double @looptree_legacy_standard_gamma(ptr noundef %0, double noundef %1) nobuiltin
  %42 = tail call double @looptree_legacy_standard_gamma(ptr noundef %0, double noundef %2) nobuiltin
  %43 = fadd double %41, %42
  %44 = fdiv double %41, %43
  br label %45

45:
  %46 = phi double [ %44, %40 ], [ %39, %25 ], [ %24, %23 ]
  ret double %46
}

declare double @pow(double noundef, double noundef) local_unnamed_addr

declare double @exp(double noundef) local_unnamed_addr

define double @looptree_legacy_lognormal(ptr noundef %0, double noundef %1, double noundef %2) local_unnamed_addr nounwind {
  %4 = tail call double @looptree_legacy_normal(ptr noundef %0) nobuiltin nounwind
  %5 = fmul double %4, %2
  %6 = fadd double %5, %1
  %7 = tail call double @exp(double noundef %6) nobuiltin nounwind
  ret double %7
}

define double @looptree_legacy_standard_cauchy(ptr noundef %0) local_unnamed_addr nounwind {
  %2 = tail call double @looptree_legacy_normal(ptr noundef %0) nobuiltin nounwind
  %3 = tail call double @looptree_legacy_normal(ptr noundef %0) nobuiltin nounwind
  %4 = fdiv double %2, %3
  ret double %4
}

define double @looptree_legacy_pareto(ptr nocapture noundef readonly %0, double noundef %1) local_unnamed_addr nounwind {
  %3 = getelementptr inbounds i8, ptr %0, i64 24
  %4 = load ptr, ptr %3, align 8
  %5 = load ptr, ptr %0, align 8
  %6 = tail call double %4(ptr noundef %5) nobuiltin nounwind
  %7 = fsub double 1.000000e+00, %6
  %8 = tail call double @log(double noundef %7) nobuiltin nounwind
  %9 = fneg double %8
  %10 = fdiv double %9, %1
  %11 = tail call double @exp(double noundef %10) nobuiltin nounwind
  %12 = fadd double %11, -1.000000e+00
  ret double %12
}

define double @looptree_legacy_power(ptr nocapture noundef readonly %0, double noundef %1) local_unnamed_addr nounwind {
  %3 = getelementptr inbounds i8, ptr %0, i64 24
  %4 = load ptr, ptr %3, align 8
  %5 = load ptr, ptr %0, align 8
  %6 = tail call double %4(ptr noundef %5) nobuiltin nounwind
  %7 = fsub double 1.000000e+00, %6
  %8 = tail call double @log(double noundef %7) nobuiltin nounwind
  %9 = tail call double @exp(double noundef %8) nobuiltin nounwind
  %10 = fsub double 1.000000e+00, %9
  %11 = fdiv double 1.000000e+00, %1
  %12 = tail call double @pow(double noundef %10, double noundef %11) nobuiltin nounwind
  ret double %12
}

define double @looptree_legacy_weibull(ptr nocapture noundef readonly %0, double noundef %1) local_unnamed_addr nounwind {
  %3 = fcmp oeq double %1, 0.000000e+00
  br i1 %3, label %14, label %4

4:
  %5 = getelementptr inbounds i8, ptr %0, i64 24
  %6 = load ptr, ptr %5, align 8
  %7 = load ptr, ptr %0, align 8
  %8 = tail call double %6(ptr noundef %7) nobuiltin nounwind
  %9 = fsub double 1.000000e+00, %8
  %10 = tail call double @log(double noundef %9) nobuiltin nounwind
  %11 = fneg double %10
  %12 = fdiv double 1.000000e+00, %1
  %13 = tail call double @pow(double noundef %11, double noundef %12) nobuiltin nounwind
  br label %14

14:
  %15 = phi double [ %13, %4 ], [ 0.000000e+00, %2 ]
  ret double %15
}

define double @looptree_legacy_rayleigh(ptr nocapture noundef readonly %0, double noundef %1) local_unnamed_addr nounwind {
  %3 = getelementptr inbounds i8, ptr %0, i64 24
  %4 = load ptr, ptr %3, align 8
  %5 = load ptr, ptr %0, align 8
  %6 = tail call double %4(ptr noundef %5) nobuiltin nounwind
  %7 = fneg double %6
  %8 = tail call double @log1p(double noundef %7) nobuiltin nounwind
  %9 = fmul double %8, -2.000000e+00
  %10 = tail call double @llvm.sqrt.f64(double %9)
  %11 = fmul double %10, %1
  ret double %11
}

declare double @log1p(double noundef) local_unnamed_addr

define double @looptree_legacy_wald(ptr noundef %0, double noundef %1, double noundef %2) local_unnamed_addr nounwind {
  %4 = tail call double @looptree_legacy_normal(ptr noundef %0) nobuiltin nounwind
  %5 = fmul double %4, %1
  %6 = fmul double %4, %5
  %7 = fmul double %2, 2.000000e+00
  %8 = fdiv double %1, %7
  %9 = fmul double %2, 4.000000e+00
  %10 = fmul double %9, %6
  %11 = fmul double %6, %6
  %12 = fadd double %10, %11
  %13 = tail call double @llvm.sqrt.f64(double %12)
  %14 = fsub double %6, %13
  %15 = fmul double %8, %14
  %16 = fadd double %15, %1
  %17 = getelementptr inbounds i8, ptr %0, i64 24
  %18 = load ptr, ptr %17, align 8
  %19 = load ptr, ptr %0, align 8
  %20 = tail call double %18(ptr noundef %19) nobuiltin nounwind
  %21 = fadd double %16, %1
  %22 = fdiv double %1, %21
  %23 = fcmp ugt double %20, %22
  %24 = fmul double %1, %1
  %25 = fdiv double %24, %16
  %26 = select i1 %23, double %25, double %16
  ret double %26
}

define i64 @looptree_legacy_geometric(ptr nocapture noundef readonly %0, double noundef %1) local_unnamed_addr nounwind {
  %3 = getelementptr inbounds i8, ptr %0, i64 24
  %4 = load ptr, ptr %3, align 8
  %5 = load ptr, ptr %0, align 8
  %6 = tail call double %4(ptr noundef %5) nobuiltin nounwind
  %7 = fcmp olt double %1, 0x3FD5555555555555
  br i1 %7, label %12, label %8

8:
  %9 = fcmp ogt double %6, %1
  br i1 %9, label %10, label %28

10:
  %11 = fsub double 1.000000e+00, %1
  br label %20

12:
  %13 = fneg double %6
  %14 = tail call double @log1p(double noundef %13) nobuiltin nounwind
  %15 = fsub double 1.000000e+00, %1
  %16 = tail call double @log(double noundef %15) nobuiltin nounwind
  %17 = fdiv double %14, %16
  %18 = tail call double @ceil(double noundef %17) nobuiltin nounwind
  %19 = fptosi double %18 to i64
  br label %28

20:
  %21 = phi double [ %1, %10 ], [ %25, %20 ]
  %22 = phi double [ %1, %10 ], [ %24, %20 ]
  %23 = phi i64 [ 1, %10 ], [ %26, %20 ]
  %24 = fmul double %11, %22
  %25 = fadd double %21, %24
  %26 = add nuw nsw i64 %23, 1
  %27 = fcmp ogt double %6, %25
  br i1 %27, label %20, label %28

28:
  %29 = phi i64 [ %19, %12 ], [ 1, %8 ], [ %26, %20 ]
  ret i64 %29
}

declare double @ceil(double noundef) local_unnamed_addr

define i64 @looptree_legacy_binomial(ptr noundef %0, double noundef %1, i64 noundef %2) local_unnamed_addr nounwind {
  %4 = fcmp ole double %1, 5.000000e-01
  %5 = fsub double 1.000000e+00, %1
  %6 = select i1 %4, double %1, double %5
  %7 = sitofp i64 %2 to double
  %8 = fmul double %6, %7
  %9 = fcmp ole double %8, 3.000000e+01
  %10 = select i1 %9, ptr @looptree.legacy_distributions.binomial_by_inversion, ptr @looptree.legacy_distributions.binomial_by_rejection
  %11 = tail call i64 %10(ptr noundef %0, i64 noundef %2, double noundef %6) nobuiltin nounwind
  %12 = sub nsw i64 %2, %11
  %13 = select i1 %4, i64 %11, i64 %12
  ret i64 %13
}

define internal i64 @looptree.legacy_distributions.binomial_by_inversion(ptr nocapture noundef readonly %0, i64 noundef %1, double noundef %2) unnamed_addr nounwind {
  %4 = fsub double 1.000000e+00, %2
  %5 = sitofp i64 %1 to double
  %6 = fmul double %5, %2
  %7 = tail call double @log(double noundef %4) nobuiltin nounwind
  %8 = fmul double %7, %5
  %9 = tail call double @exp(double noundef %8) nobuiltin nounwind
  %10 = fmul double %6, %4
  %11 = fadd double %10, 1.000000e+00
  %12 = tail call double @llvm.sqrt.f64(double %11)
  %13 = fmul double %12, 1.000000e+01
  %14 = fadd double %6, %13
  %15 = fcmp ogt double %14, %5
  %16 = select i1 %15, double %5, double %14
  %17 = fptosi double %16 to i64
  %18 = getelementptr inbounds i8, ptr %0, i64 24
  %19 = icmp slt i64 %17, 0
  br label %20

20:
  %21 = load ptr, ptr %18, align 8
  %22 = load ptr, ptr %0, align 8
  %23 = tail call double %21(ptr noundef %22) nobuiltin nounwind
  br i1 %19, label %24, label %25

24:
  br label %20

25:
  %26 = phi i64 [ %31, %30 ], [ 0, %20 ]
  %27 = phi double [ %39, %30 ], [ %9, %20 ]
  %28 = phi double [ %32, %30 ], [ %23, %20 ]
  %29 = fcmp ogt double %28, %27
  br i1 %29, label %30, label %41

30:
  %31 = add nuw i64 %26, 1
  %32 = fsub double %28, %27
  %33 = sub i64 %1, %26
  %34 = sitofp i64 %33 to double
  %35 = fmul double %34, %2
  %36 = fmul double %27, %35
  %37 = uitofp nneg i64 %31 to double
  %38 = fmul double %4, %37
  %39 = fdiv double %36, %38
  %40 = icmp eq i64 %26, %17
  br i1 %40, label %24, label %25

41:
  ret i64 %26
}

define internal i64 @looptree.legacy_distributions.binomial_by_rejection(ptr nocapture noundef readonly %0, i64 noundef %1, double noundef %2) unnamed_addr nounwind {
  %4 = fsub double 1.000000e+00, %2
  %5 = sitofp i64 %1 to double
  %6 = fmul double %5, %2
  %7 = fadd double %6, %2
  %8 = fmul double %6, %4
  %9 = tail call double @llvm.sqrt.f64(double %8)
  %10 = fmul double %9, 2.195000e+00
  %11 = fmul double %4, 4.600000e+00
  %12 = fsub double %10, %11
  %13 = tail call double @floor(double noundef %12) nobuiltin nounwind
  %14 = fadd double %13, 5.000000e-01
  %15 = fptosi double %7 to i64
  %16 = sitofp i64 %15 to double
  %17 = fadd double %16, 5.000000e-01
  %18 = fsub double %17, %14
  %19 = fadd double %17, %14
  %20 = fadd double %16, 1.530000e+01
  %21 = fdiv double 2.050000e+01, %20
  %22 = fadd double %21, 1.340000e-01
  %23 = fsub double %7, %18
  %24 = fmul double %18, %2
  %25 = fsub double %7, %24
  %26 = fdiv double %23, %25
  %27 = fsub double %19, %7
  %28 = fmul double %4, %19
  %29 = fdiv double %27, %28
  %30 = fmul double %26, 5.000000e-01
  %31 = fadd double %30, 1.000000e+00
  %32 = fmul double %26, %31
  %33 = fmul double %29, 5.000000e-01
  %34 = fadd double %33, 1.000000e+00
  %35 = fmul double %29, %34
  %36 = fmul double %22, 2.000000e+00
  %37 = fadd double %36, 1.000000e+00
  %38 = fmul double %37, %14
  %39 = fdiv double %22, %32
  %40 = fadd double %38, %39
  %41 = fdiv double %22, %35
  %42 = fadd double %41, %40
  %43 = getelementptr inbounds i8, ptr %0, i64 24
  %44 = load ptr, ptr %43, align 8
  %45 = load ptr, ptr %0, align 8
  %46 = tail call double %44(ptr noundef %45) nobuiltin nounwind
  %47 = fmul double %42, %46
  %48 = load ptr, ptr %43, align 8
  %49 = load ptr, ptr %0, align 8
  %50 = tail call double %48(ptr noundef %49) nobuiltin nounwind
  %51 = fcmp ugt double %47, %14
  br i1 %51, label %52, label %89

52:
  %53 = fmul double %8, 5.000000e-01
  %54 = fadd double %53, -1.000000e+00
  %55 = fmul double %8, 2.000000e+00
  %56 = add nsw i64 %15, 1
  %57 = sitofp i64 %56 to double
  %58 = sub i64 %1, %15
  %59 = add i64 %58, 1
  %60 = sitofp i64 %59 to double
  %61 = add i64 %1, 1
  %62 = sitofp i64 %58 to double
  %63 = fadd double %62, 5.000000e-01
  %64 = fmul double %57, %57
  %65 = fdiv double 1.400000e+02, %64
  %66 = fsub double 9.900000e+01, %65
  %67 = fdiv double %66, %64
  %68 = fsub double 1.320000e+02, %67
  %69 = fdiv double %68, %64
  %70 = fsub double 4.620000e+02, %69
  %71 = fdiv double %70, %64
  %72 = fsub double 1.368000e+04, %71
  %73 = fdiv double %72, %57
  %74 = fdiv double %73, 1.663200e+05
  %75 = fmul double %60, %60
  %76 = fdiv double 1.400000e+02, %75
  %77 = fsub double 9.900000e+01, %76
  %78 = fdiv double %77, %75
  %79 = fsub double 1.320000e+02, %78
  %80 = fdiv double %79, %75
  %81 = fsub double 4.620000e+02, %80
  %82 = fdiv double %81, %75
  %83 = fsub double 1.368000e+04, %82
  %84 = fdiv double %83, %60
  %85 = fdiv double %84, 1.663200e+05
  %86 = fdiv double %2, %4
  %87 = sitofp i64 %61 to double
  %88 = fmul double %86, %87
  br label %95

89:
  %90 = phi double [ %47, %3 ], [ %238, %234 ]
  %91 = phi double [ %50, %3 ], [ %241, %234 ]
  %92 = fmul double %14, %91
  %93 = fsub double %17, %92
  %94 = fadd double %90, %93
  br label %243

95:
  %96 = phi double [ %50, %52 ], [ %241, %234 ]
  %97 = phi double [ %47, %52 ], [ %238, %234 ]
  %98 = fcmp ugt double %97, %38
  br i1 %98, label %111, label %99

99:
  %100 = fsub double %97, %14
  %101 = fdiv double %100, %22
  %102 = fadd double %18, %101
  %103 = fmul double %22, %96
  %104 = fadd double %103, 1.000000e+00
  %105 = fsub double %16, %102
  %106 = fadd double %105, 5.000000e-01
  %107 = tail call double @llvm.fabs.f64(double %106)
  %108 = fdiv double %107, %14
  %109 = fsub double %104, %108
  %110 = fcmp ogt double %109, 1.000000e+00
  br i1 %110, label %234, label %132

111:
  %112 = fcmp ole double %97, %40
  %113 = tail call double @log(double noundef %96) nobuiltin nounwind
  %114 = fdiv double %113, %32
  %115 = fadd double %18, %114
  %116 = fdiv double %113, %35
  %117 = fsub double %19, %116
  %118 = select i1 %112, double %115, double %117
  %119 = fcmp olt double %118, 0.000000e+00
  br i1 %119, label %234, label %120

120:
  %121 = tail call double @floor(double noundef %118) nobuiltin nounwind
  %122 = fcmp ogt double %121, %5
  br i1 %122, label %234, label %123

123:
  br i1 %112, label %124, label %128

124:
  %125 = fsub double %97, %38
  %126 = fmul double %125, %96
  %127 = fmul double %32, %126
  br label %132

128:
  %129 = fsub double %97, %40
  %130 = fmul double %129, %96
  %131 = fmul double %35, %130
  br label %132

132:
  %133 = phi double [ %109, %99 ], [ %127, %124 ], [ %131, %128 ]
  %134 = phi double [ %102, %99 ], [ %118, %124 ], [ %118, %128 ]
  %135 = tail call double @floor(double noundef %134) nobuiltin nounwind
  %136 = fptosi double %135 to i64
  %137 = sub nsw i64 %136, %15
  %138 = tail call i64 @llvm.abs.i64(i64 %137, i1 true)
  %139 = icmp ult i64 %138, 21
  br i1 %139, label %143, label %140

140:
  %141 = uitofp nneg i64 %138 to double
  %142 = fcmp ugt double %54, %141
  br i1 %142, label %169, label %143

143:
  %144 = icmp slt i64 %15, %136
  br i1 %144, label %148, label %145

145:
  %146 = phi double [ 1.000000e+00, %143 ], [ %155, %148 ]
  %147 = icmp slt i64 %136, %15
  br i1 %147, label %160, label %157

148:
  %149 = phi double [ %155, %148 ], [ 1.000000e+00, %143 ]
  %150 = phi i64 [ %151, %148 ], [ %15, %143 ]
  %151 = add nsw i64 %150, 1
  %152 = sitofp i64 %151 to double
  %153 = fdiv double %88, %152
  %154 = fsub double %153, %86
  %155 = fmul double %149, %154
  %156 = icmp eq i64 %151, %136
  br i1 %156, label %145, label %148

157:
  %158 = phi double [ %146, %145 ], [ %167, %160 ]
  %159 = fcmp uge double %158, %133
  br i1 %159, label %243, label %234

160:
  %161 = phi double [ %167, %160 ], [ %146, %145 ]
  %162 = phi i64 [ %163, %160 ], [ %136, %145 ]
  %163 = add nsw i64 %162, 1
  %164 = sitofp i64 %163 to double
  %165 = fdiv double %88, %164
  %166 = fsub double %165, %86
  %167 = fdiv double %161, %166
  %168 = icmp eq i64 %163, %15
  br i1 %168, label %157, label %160

169:
  %170 = fdiv double %141, %8
  %171 = fdiv double %141, 3.000000e+00
  %172 = fadd double %171, 6.250000e-01
  %173 = fmul double %172, %141
  %174 = fadd double %173, 0x3FC5555555555555
  %175 = fdiv double %174, %8
  %176 = fadd double %175, 5.000000e-01
  %177 = fmul double %170, %176
  %178 = mul i64 %137, %137
  %179 = sub i64 0, %178
  %180 = sitofp i64 %179 to double
  %181 = fdiv double %180, %55
  %182 = tail call double @log(double noundef %133) nobuiltin nounwind
  %183 = fsub double %181, %177
  %184 = fcmp olt double %182, %183
  br i1 %184, label %243, label %185

185:
  %186 = fadd double %181, %177
  %187 = fcmp ogt double %182, %186
  br i1 %187, label %234, label %188

188:
  %189 = add nsw i64 %136, 1
  %190 = sitofp i64 %189 to double
  %191 = sub i64 %61, %136
  %192 = sitofp i64 %191 to double
  %193 = fdiv double %57, %190
  %194 = tail call double @log(double noundef %193) nobuiltin nounwind
  %195 = fmul double %17, %194
  %196 = fdiv double %60, %192
  %197 = tail call double @log(double noundef %196) nobuiltin nounwind
  %198 = fmul double %63, %197
  %199 = fadd double %195, %198
  %200 = sitofp i64 %137 to double
  %201 = fmul double %192, %2
  %202 = fmul double %4, %190
  %203 = fdiv double %201, %202
  %204 = tail call double @log(double noundef %203) nobuiltin nounwind
  %205 = fmul double %204, %200
  %206 = fadd double %199, %205
  %207 = fadd double %74, %206
  %208 = fadd double %85, %207
  %209 = fmul double %190, %190
  %210 = fdiv double 1.400000e+02, %209
  %211 = fsub double 9.900000e+01, %210
  %212 = fdiv double %211, %209
  %213 = fsub double 1.320000e+02, %212
  %214 = fdiv double %213, %209
  %215 = fsub double 4.620000e+02, %214
  %216 = fdiv double %215, %209
  %217 = fsub double 1.368000e+04, %216
  %218 = fdiv double %217, %190
  %219 = fdiv double %218, 1.663200e+05
  %220 = fadd double %219, %208
  %221 = fmul double %192, %192
  %222 = fdiv double 1.400000e+02, %221
  %223 = fsub double 9.900000e+01, %222
  %224 = fdiv double %223, %221
  %225 = fsub double 1.320000e+02, %224
  %226 = fdiv double %225, %221
  %227 = fsub double 4.620000e+02, %226
  %228 = fdiv double %227, %221
  %229 = fsub double 1.368000e+04, %228
  %230 = fdiv double %229, %192
  %231 = fdiv double %230, 1.663200e+05
  %232 = fadd double %231, %220
  %233 = fcmp ule double %182, %232
  br i1 %233, label %243, label %234

234:
  %235 = load ptr, ptr %43, align 8
  %236 = load ptr, ptr %0, align 8
  %237 = tail call double %235(ptr noundef %236) nobuiltin nounwind
  %238 = fmul double %42, %237
  %239 = load ptr, ptr %43, align 8
  %240 = load ptr, ptr %0, align 8
  %241 = tail call double %239(ptr noundef %240) nobuiltin nounwind
  %242 = fcmp ugt double %238, %14
  br i1 %242, label %95, label %89

243:
  %244 = phi double [ %94, %89 ], [ %134, %169 ], [ %134, %157 ], [ %134, %188 ]
  %245 = tail call double @floor(double noundef %244) nobuiltin nounwind
  %246 = fptosi double %245 to i64
  ret i64 %246
}

declare double @floor(double noundef) local_unnamed_addr

declare double @llvm.fabs.f64(double) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare i64 @llvm.abs.i64(i64, i1 immarg) nocallback nofree nosync nounwind speculatable willreturn memory(none)
