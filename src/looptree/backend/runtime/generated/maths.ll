; Exports: looptree_exp looptree_exp2 looptree_log looptree_log2 looptree_log10 looptree_log1p looptree_expm1 looptree_sinh looptree_cosh looptree_tanh looptree_asinh looptree_acosh looptree_atanh looptree_cbrt looptree_pow looptree_sin looptree_cos looptree_tan looptree_atan2 looptree_atan looptree_asin looptree_acos looptree_erf looptree_erfc looptree_fmod
; Made from maths.c by tools/generate_runtime.py.

@looptree.maths.TURNS = internal unnamed_addr constant [20 x i64] [i64 2935890503282001226, i64 9154082963658192752, i64 3952090531849364496, i64 9193070505571053912, i64 7910884519577875640, i64 113236205062349959, i64 4577762542105553359, i64 -5034868814120038111, i64 4208363204685324176, i64 5648769086999809661, i64 2819561105158720014, i64 -4035746434778044925, i64 -302932621132653753, i64 -2644281811660520851, i64 -3183605296591799669, i64 6722166367014452318, i64 -3512299194304650054, i64 -7278142537965807806, i64 1549462648408431338, i64 -273612334050767481], align 16

define double @looptree_exp(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = tail call fastcc double @looptree.maths.times_exp(double 1.000000e+00, double 0.000000e+00, double %0, double 0.000000e+00) nobuiltin
  ret double %2
}

define internal fastcc double @looptree.maths.times_exp(double %0, double %1, double %2, double %3) unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %5 = tail call double @llvm.fabs.f64(double %2)
  %6 = fcmp olt double %5, 8.000000e+02
  br i1 %6, label %12, label %7

7:
  %8 = fcmp ogt double %2, 0.000000e+00
  %9 = fcmp olt double %2, 0.000000e+00
  %10 = select i1 %9, double 0.000000e+00, double 0x7FF8000000000000
  %11 = select i1 %8, double 0x7FF0000000000000, double %10
  br label %71

12:
  %13 = fdiv double %2, 0x3FE62E42FEFA39EF
  %14 = tail call double @llvm.rint.f64(double %13)
  %15 = fneg double %14
  %16 = fmul double %14, 0xBFE62E42FEFA39EF
  %17 = fneg double %16
  %18 = tail call double @llvm.fma.f64(double %15, double 0x3FE62E42FEFA39EF, double %17)
  %19 = tail call double @llvm.fma.f64(double %15, double 0x3C7ABC9E3B39803F, double %18)
  %20 = fadd double %19, 0.000000e+00
  %21 = fadd double %16, %20
  %22 = fsub double %16, %21
  %23 = fadd double %20, %22
  %24 = fadd double %21, %2
  %25 = fsub double %24, %2
  %26 = fsub double %24, %25
  %27 = fsub double %2, %26
  %28 = fsub double %21, %25
  %29 = fadd double %28, %27
  %30 = fadd double %29, %3
  %31 = fadd double %23, %30
  %32 = fadd double %24, %31
  %33 = fsub double %24, %32
  %34 = fadd double %31, %33
  %35 = fptosi double %14 to i32
  %36 = tail call fastcc { double, double } @looptree.maths.series(double %32, double %34, double %32, double %34, double noundef 1.000000e+00, double noundef 1.000000e+00, double noundef 0.000000e+00) nobuiltin
  %37 = extractvalue { double, double } %36, 0
  %38 = extractvalue { double, double } %36, 1
  %39 = fadd double %37, 1.000000e+00
  %40 = fadd double %39, -1.000000e+00
  %41 = fsub double %40, %39
  %42 = fadd double %41, 1.000000e+00
  %43 = fsub double %37, %40
  %44 = fadd double %43, %42
  %45 = fadd double %38, %44
  %46 = fadd double %39, %45
  %47 = fsub double %39, %46
  %48 = fadd double %45, %47
  %49 = fmul double %46, %0
  %50 = fneg double %49
  %51 = tail call double @llvm.fma.f64(double %0, double %46, double %50)
  %52 = tail call double @llvm.fma.f64(double %1, double %46, double %51)
  %53 = tail call double @llvm.fma.f64(double %0, double %48, double %52)
  %54 = fadd double %49, %53
  %55 = tail call i32 @llvm.smin.i32(i32 %35, i32 2000)
  %56 = tail call i32 @llvm.smax.i32(i32 %55, i32 -2000)
  %57 = trunc nsw i32 %56 to i16
  %58 = sdiv i16 %57, 2
  %59 = sext i16 %58 to i32
  %60 = add nsw i32 %59, 1023
  %61 = zext nneg i32 %60 to i64
  %62 = shl nuw nsw i64 %61, 52
  %63 = bitcast i64 %62 to double
  %64 = fmul double %54, %63
  %65 = add nsw i32 %56, 1023
  %66 = sub nsw i32 %65, %59
  %67 = zext i32 %66 to i64
  %68 = shl i64 %67, 52
  %69 = bitcast i64 %68 to double
  %70 = fmul double %64, %69
  br label %71

71:
  %72 = phi double [ %70, %12 ], [ %11, %7 ]
  ret double %72
}

define double @looptree_exp2(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp olt double %2, 2.000000e+03
  br i1 %3, label %4, label %13

4:
  %5 = fmul double %0, 0x3FE62E42FEFA39EF
  %6 = fneg double %5
  %7 = tail call double @llvm.fma.f64(double %0, double 0x3FE62E42FEFA39EF, double %6)
  %8 = tail call double @llvm.fma.f64(double %0, double 0x3C7ABC9E3B39803F, double %7)
  %9 = fadd double %8, 0.000000e+00
  %10 = fadd double %5, %9
  %11 = fsub double %5, %10
  %12 = fadd double %9, %11
  br label %13

13:
  %14 = phi double [ %10, %4 ], [ %0, %1 ]
  %15 = phi double [ %12, %4 ], [ 0.000000e+00, %1 ]
  %16 = tail call fastcc double @looptree.maths.times_exp(double 1.000000e+00, double 0.000000e+00, double %14, double %15) nobuiltin
  ret double %16
}

declare double @llvm.fabs.f64(double) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

define double @looptree_log(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = fcmp ogt double %0, 0.000000e+00
  %3 = fcmp one double %0, 0x7FF0000000000000
  %4 = and i1 %2, %3
  br i1 %4, label %5, label %14

5:
  %6 = tail call fastcc { double, double } @looptree.maths.logarithm(double %0, double 0.000000e+00) nobuiltin
  %7 = extractvalue { double, double } %6, 0
  %8 = extractvalue { double, double } %6, 1
  %9 = fneg double %7
  %10 = fsub double %7, %7
  %11 = tail call double @llvm.fma.f64(double %9, double 0.000000e+00, double %8)
  %12 = fadd double %10, %11
  %13 = fadd double %7, %12
  br label %18

14:
  %15 = fcmp oeq double %0, 0.000000e+00
  %16 = select i1 %2, double 0x7FF0000000000000, double 0x7FF8000000000000
  %17 = select i1 %15, double 0xFFF0000000000000, double %16
  br label %18

18:
  %19 = phi double [ %13, %5 ], [ %17, %14 ]
  ret double %19
}

define double @looptree_log2(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = fcmp ogt double %0, 0.000000e+00
  %3 = fcmp one double %0, 0x7FF0000000000000
  %4 = and i1 %2, %3
  br i1 %4, label %5, label %16

5:
  %6 = tail call fastcc { double, double } @looptree.maths.logarithm(double %0, double 0.000000e+00) nobuiltin
  %7 = extractvalue { double, double } %6, 0
  %8 = extractvalue { double, double } %6, 1
  %9 = fdiv double %7, 0x3FE62E42FEFA39EF
  %10 = fneg double %9
  %11 = tail call double @llvm.fma.f64(double %10, double 0x3FE62E42FEFA39EF, double %7)
  %12 = tail call double @llvm.fma.f64(double %10, double 0x3C7ABC9E3B39803F, double %8)
  %13 = fadd double %11, %12
  %14 = fdiv double %13, 0x3FE62E42FEFA39EF
  %15 = fadd double %9, %14
  br label %20

16:
  %17 = fcmp oeq double %0, 0.000000e+00
  %18 = select i1 %2, double 0x7FF0000000000000, double 0x7FF8000000000000
  %19 = select i1 %17, double 0xFFF0000000000000, double %18
  br label %20

20:
  %21 = phi double [ %15, %5 ], [ %19, %16 ]
  ret double %21
}

define double @looptree_log10(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = fcmp ogt double %0, 0.000000e+00
  %3 = fcmp one double %0, 0x7FF0000000000000
  %4 = and i1 %2, %3
  br i1 %4, label %5, label %16

5:
  %6 = tail call fastcc { double, double } @looptree.maths.logarithm(double %0, double 0.000000e+00) nobuiltin
  %7 = extractvalue { double, double } %6, 0
  %8 = extractvalue { double, double } %6, 1
  %9 = fdiv double %7, 0x40026BB1BBB55516
  %10 = fneg double %9
  %11 = tail call double @llvm.fma.f64(double %10, double 0x40026BB1BBB55516, double %7)
  %12 = tail call double @llvm.fma.f64(double %10, double 0xBCAF48AD494EA3E9, double %8)
  %13 = fadd double %11, %12
  %14 = fdiv double %13, 0x40026BB1BBB55516
  %15 = fadd double %9, %14
  br label %20

16:
  %17 = fcmp oeq double %0, 0.000000e+00
  %18 = select i1 %2, double 0x7FF0000000000000, double 0x7FF8000000000000
  %19 = select i1 %17, double 0xFFF0000000000000, double %18
  br label %20

20:
  %21 = phi double [ %15, %5 ], [ %19, %16 ]
  ret double %21
}

define double @looptree_log1p(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp ult double %2, 0x3C80000000000000
  %4 = fcmp oeq double %0, 0x7FF0000000000000
  %5 = or i1 %4, %3
  br i1 %5, label %37, label %6

6:
  %7 = fcmp ogt double %0, -1.000000e+00
  %8 = fadd double %0, 1.000000e+00
  br i1 %7, label %9, label %18

9:
  %10 = fadd double %8, -1.000000e+00
  %11 = fsub double %10, %8
  %12 = fadd double %11, 1.000000e+00
  %13 = fsub double %0, %10
  %14 = fadd double %13, %12
  %15 = fadd double %8, %14
  %16 = fsub double %8, %15
  %17 = fadd double %14, %16
  br label %18

18:
  %19 = phi double [ %15, %9 ], [ %8, %6 ]
  %20 = phi double [ %17, %9 ], [ 0.000000e+00, %6 ]
  %21 = fcmp ogt double %19, 0.000000e+00
  %22 = fcmp one double %19, 0x7FF0000000000000
  %23 = and i1 %21, %22
  br i1 %23, label %24, label %33

24:
  %25 = tail call fastcc { double, double } @looptree.maths.logarithm(double %19, double %20) nobuiltin
  %26 = extractvalue { double, double } %25, 0
  %27 = extractvalue { double, double } %25, 1
  %28 = fneg double %26
  %29 = fsub double %26, %26
  %30 = tail call double @llvm.fma.f64(double %28, double 0.000000e+00, double %27)
  %31 = fadd double %29, %30
  %32 = fadd double %26, %31
  br label %37

33:
  %34 = fcmp oeq double %19, 0.000000e+00
  %35 = select i1 %21, double 0x7FF0000000000000, double 0x7FF8000000000000
  %36 = select i1 %34, double 0xFFF0000000000000, double %35
  br label %37

37:
  %38 = phi double [ %0, %1 ], [ %32, %24 ], [ %36, %33 ]
  ret double %38
}

define double @looptree_expm1(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp ult double %2, 0x3C80000000000000
  br i1 %3, label %13, label %4

4:
  %5 = fcmp olt double %0, -8.000000e+01
  br i1 %5, label %13, label %6

6:
  %7 = fcmp ogt double %0, 8.000000e+01
  br i1 %7, label %8, label %10

8:
  %9 = tail call double @looptree_exp(double noundef %0) nobuiltin
  br label %13

10:
  %11 = tail call fastcc { double, double } @looptree.maths.exp_less_one(double noundef %0) nobuiltin
  %12 = extractvalue { double, double } %11, 0
  br label %13

13:
  %14 = phi double [ -1.000000e+00, %4 ], [ %9, %8 ], [ %12, %10 ], [ %0, %1 ]
  ret double %14
}

define internal fastcc { double, double } @looptree.maths.exp_less_one(double noundef %0) unnamed_addr nofree norecurse nosync nounwind memory(none) {
  %2 = fdiv double %0, 0x3FE62E42FEFA39EF
  %3 = tail call double @llvm.rint.f64(double %2)
  %4 = fneg double %3
  %5 = fmul double %3, 0xBFE62E42FEFA39EF
  %6 = fneg double %5
  %7 = tail call double @llvm.fma.f64(double %4, double 0x3FE62E42FEFA39EF, double %6)
  %8 = tail call double @llvm.fma.f64(double %4, double 0x3C7ABC9E3B39803F, double %7)
  %9 = fadd double %8, 0.000000e+00
  %10 = fadd double %5, %9
  %11 = fsub double %5, %10
  %12 = fadd double %9, %11
  %13 = fadd double %10, %0
  %14 = fsub double %13, %0
  %15 = fsub double %13, %14
  %16 = fsub double %0, %15
  %17 = fsub double %10, %14
  %18 = fadd double %17, %16
  %19 = fadd double %12, %18
  %20 = fadd double %13, %19
  %21 = fsub double %13, %20
  %22 = fadd double %19, %21
  %23 = fptosi double %3 to i32
  %24 = tail call fastcc { double, double } @looptree.maths.series(double %20, double %22, double %20, double %22, double noundef 1.000000e+00, double noundef 1.000000e+00, double noundef 0.000000e+00) nobuiltin
  %25 = icmp eq i32 %23, 0
  br i1 %25, label %57, label %26

26:
  %27 = extractvalue { double, double } %24, 1
  %28 = extractvalue { double, double } %24, 0
  %29 = fadd double %28, 1.000000e+00
  %30 = fadd double %29, -1.000000e+00
  %31 = fsub double %30, %29
  %32 = fadd double %31, 1.000000e+00
  %33 = fsub double %28, %30
  %34 = fadd double %33, %32
  %35 = fadd double %27, %34
  %36 = fadd double %29, %35
  %37 = fsub double %29, %36
  %38 = fadd double %35, %37
  %39 = add nsw i32 %23, 1023
  %40 = zext i32 %39 to i64
  %41 = shl i64 %40, 52
  %42 = bitcast i64 %41 to double
  %43 = fmul double %36, %42
  %44 = fmul double %38, %42
  %45 = fadd double %43, -1.000000e+00
  %46 = fsub double %45, %43
  %47 = fsub double %45, %46
  %48 = fsub double %43, %47
  %49 = fsub double -1.000000e+00, %46
  %50 = fadd double %49, %48
  %51 = fadd double %44, %50
  %52 = fadd double %45, %51
  %53 = fsub double %45, %52
  %54 = fadd double %51, %53
  %55 = insertvalue { double, double } poison, double %52, 0
  %56 = insertvalue { double, double } %55, double %54, 1
  br label %57

57:
  %58 = phi { double, double } [ %56, %26 ], [ %24, %1 ]
  ret { double, double } %58
}

define double @looptree_sinh(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp ult double %2, 0x3C80000000000000
  br i1 %3, label %43, label %4

4:
  %5 = fcmp ogt double %2, 4.000000e+01
  br i1 %5, label %6, label %9

6:
  %7 = tail call fastcc double @looptree.maths.times_exp(double 5.000000e-01, double 0.000000e+00, double %2, double 0.000000e+00) nobuiltin
  %8 = tail call double @llvm.copysign.f64(double %7, double %0)
  br label %43

9:
  %10 = tail call fastcc { double, double } @looptree.maths.exp_less_one(double noundef %2) nobuiltin
  %11 = extractvalue { double, double } %10, 0
  %12 = extractvalue { double, double } %10, 1
  %13 = fadd double %11, 1.000000e+00
  %14 = fsub double %13, %11
  %15 = fsub double %13, %14
  %16 = fsub double %11, %15
  %17 = fsub double 1.000000e+00, %14
  %18 = fadd double %17, %16
  %19 = fadd double %12, %18
  %20 = fadd double %13, %19
  %21 = fsub double %13, %20
  %22 = fadd double %19, %21
  %23 = fdiv double %11, %20
  %24 = fneg double %23
  %25 = tail call double @llvm.fma.f64(double %24, double %20, double %11)
  %26 = tail call double @llvm.fma.f64(double %24, double %22, double %12)
  %27 = fadd double %25, %26
  %28 = fdiv double %27, %20
  %29 = fadd double %23, %28
  %30 = fsub double %29, %23
  %31 = fsub double %28, %30
  %32 = fadd double %11, %29
  %33 = fsub double %32, %11
  %34 = fsub double %32, %33
  %35 = fsub double %11, %34
  %36 = fsub double %29, %33
  %37 = fadd double %36, %35
  %38 = fadd double %12, %37
  %39 = fadd double %31, %38
  %40 = fadd double %32, %39
  %41 = fmul double %40, 5.000000e-01
  %42 = tail call double @llvm.copysign.f64(double %41, double %0)
  br label %43

43:
  %44 = phi double [ %8, %6 ], [ %42, %9 ], [ %0, %1 ]
  ret double %44
}

declare double @llvm.copysign.f64(double, double) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

define double @looptree_cosh(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp ugt double %2, 4.000000e+01
  br i1 %3, label %4, label %6

4:
  %5 = tail call fastcc double @looptree.maths.times_exp(double 5.000000e-01, double 0.000000e+00, double %2, double 0.000000e+00) nobuiltin
  br label %39

6:
  %7 = tail call fastcc { double, double } @looptree.maths.exp_less_one(double noundef %2) nobuiltin
  %8 = extractvalue { double, double } %7, 0
  %9 = extractvalue { double, double } %7, 1
  %10 = fadd double %8, 1.000000e+00
  %11 = fsub double %10, %8
  %12 = fsub double %10, %11
  %13 = fsub double %8, %12
  %14 = fsub double 1.000000e+00, %11
  %15 = fadd double %14, %13
  %16 = fadd double %9, %15
  %17 = fadd double %10, %16
  %18 = fsub double %10, %17
  %19 = fadd double %16, %18
  %20 = fdiv double 1.000000e+00, %17
  %21 = fneg double %20
  %22 = tail call double @llvm.fma.f64(double %21, double %17, double 1.000000e+00)
  %23 = tail call double @llvm.fma.f64(double %21, double %19, double 0.000000e+00)
  %24 = fadd double %22, %23
  %25 = fdiv double %24, %17
  %26 = fadd double %20, %25
  %27 = fsub double %26, %20
  %28 = fsub double %25, %27
  %29 = fadd double %17, %26
  %30 = fsub double %29, %17
  %31 = fsub double %30, %29
  %32 = fadd double %17, %31
  %33 = fsub double %26, %30
  %34 = fadd double %33, %32
  %35 = fadd double %19, %34
  %36 = fadd double %28, %35
  %37 = fadd double %29, %36
  %38 = fmul double %37, 5.000000e-01
  br label %39

39:
  %40 = phi double [ %38, %6 ], [ %5, %4 ]
  ret double %40
}

define double @looptree_tanh(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp ult double %2, 0x3C80000000000000
  br i1 %3, label %29, label %4

4:
  %5 = fcmp olt double %2, 4.000000e+01
  %6 = select i1 %5, double %2, double 4.000000e+01
  %7 = fmul double %6, 2.000000e+00
  %8 = tail call fastcc { double, double } @looptree.maths.exp_less_one(double noundef %7) nobuiltin
  %9 = extractvalue { double, double } %8, 0
  %10 = extractvalue { double, double } %8, 1
  %11 = fadd double %9, 2.000000e+00
  %12 = fsub double %11, %9
  %13 = fsub double %11, %12
  %14 = fsub double %9, %13
  %15 = fsub double 2.000000e+00, %12
  %16 = fadd double %15, %14
  %17 = fadd double %10, %16
  %18 = fadd double %11, %17
  %19 = fsub double %11, %18
  %20 = fadd double %17, %19
  %21 = fdiv double %9, %18
  %22 = fneg double %21
  %23 = tail call double @llvm.fma.f64(double %22, double %18, double %9)
  %24 = tail call double @llvm.fma.f64(double %22, double %20, double %10)
  %25 = fadd double %23, %24
  %26 = fdiv double %25, %18
  %27 = fadd double %21, %26
  %28 = tail call double @llvm.copysign.f64(double %27, double %0)
  br label %29

29:
  %30 = phi double [ %28, %4 ], [ %0, %1 ]
  ret double %30
}

define double @looptree_asinh(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp ult double %2, 0x3E40000000000000
  br i1 %3, label %7, label %4

4:
  %5 = tail call fastcc double @looptree.maths.area(double noundef %2, double noundef 1.000000e+00) nobuiltin
  %6 = tail call double @llvm.copysign.f64(double %5, double %0)
  br label %7

7:
  %8 = phi double [ %6, %4 ], [ %0, %1 ]
  ret double %8
}

define internal fastcc double @looptree.maths.area(double noundef %0, double noundef %1) unnamed_addr nofree norecurse nosync nounwind memory(none) {
  %3 = fcmp ogt double %0, 0x43B0000000000000
  br i1 %3, label %4, label %19

4:
  %5 = fcmp oeq double %0, 0x7FF0000000000000
  br i1 %5, label %64, label %6

6:
  %7 = tail call fastcc { double, double } @looptree.maths.logarithm(double %0, double 0.000000e+00) nobuiltin
  %8 = extractvalue { double, double } %7, 0
  %9 = extractvalue { double, double } %7, 1
  %10 = fadd double %8, 0x3FE62E42FEFA39EF
  %11 = fsub double %10, %8
  %12 = fsub double %10, %11
  %13 = fsub double %8, %12
  %14 = fsub double 0x3FE62E42FEFA39EF, %11
  %15 = fadd double %14, %13
  %16 = fadd double %9, %15
  %17 = fadd double %16, 0x3C7ABC9E3B39803F
  %18 = fadd double %10, %17
  br label %64

19:
  %20 = fmul double %0, %0
  %21 = fneg double %20
  %22 = tail call double @llvm.fma.f64(double %0, double %0, double %21)
  %23 = tail call double @llvm.fma.f64(double %0, double 0.000000e+00, double %22)
  %24 = tail call double @llvm.fma.f64(double %0, double 0.000000e+00, double %23)
  %25 = fadd double %20, %24
  %26 = fsub double %25, %20
  %27 = fsub double %24, %26
  %28 = fadd double %25, %1
  %29 = fsub double %28, %25
  %30 = fsub double %29, %28
  %31 = fadd double %25, %30
  %32 = fsub double %1, %29
  %33 = fadd double %32, %31
  %34 = fadd double %27, %33
  %35 = fadd double %28, %34
  %36 = tail call double @llvm.sqrt.f64(double %35)
  %37 = fcmp une double %36, 0.000000e+00
  br i1 %37, label %38, label %49

38:
  %39 = fsub double %28, %35
  %40 = fadd double %34, %39
  %41 = fneg double %36
  %42 = tail call double @llvm.fma.f64(double %41, double %36, double %35)
  %43 = fadd double %42, %40
  %44 = fmul double %36, 2.000000e+00
  %45 = fdiv double %43, %44
  %46 = fadd double %36, %45
  %47 = fsub double %46, %36
  %48 = fsub double %45, %47
  br label %49

49:
  %50 = phi double [ %46, %38 ], [ 0.000000e+00, %19 ]
  %51 = phi double [ %48, %38 ], [ 0.000000e+00, %19 ]
  %52 = fadd double %50, %0
  %53 = fsub double %52, %0
  %54 = fsub double %52, %53
  %55 = fsub double %0, %54
  %56 = fsub double %50, %53
  %57 = fadd double %56, %55
  %58 = fadd double %51, %57
  %59 = fadd double %52, %58
  %60 = fsub double %52, %59
  %61 = fadd double %58, %60
  %62 = tail call fastcc { double, double } @looptree.maths.logarithm(double %59, double %61) nobuiltin
  %63 = extractvalue { double, double } %62, 0
  br label %64

64:
  %65 = phi double [ %63, %49 ], [ %18, %6 ], [ 0x7FF0000000000000, %4 ]
  ret double %65
}

define double @looptree_acosh(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = fcmp ult double %0, 1.000000e+00
  br i1 %2, label %5, label %3

3:
  %4 = tail call fastcc double @looptree.maths.area(double noundef %0, double noundef -1.000000e+00) nobuiltin
  br label %5

5:
  %6 = phi double [ %4, %3 ], [ 0x7FF8000000000000, %1 ]
  ret double %6
}

define double @looptree_atanh(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp ult double %2, 0x3E40000000000000
  br i1 %3, label %42, label %4

4:
  %5 = fcmp ult double %2, 1.000000e+00
  br i1 %5, label %10, label %6

6:
  %7 = fcmp oeq double %2, 1.000000e+00
  %8 = tail call double @llvm.copysign.f64(double 0x7FF0000000000000, double %0)
  %9 = select i1 %7, double %8, double 0x7FF8000000000000
  br label %42

10:
  %11 = fadd double %0, 1.000000e+00
  %12 = fadd double %11, -1.000000e+00
  %13 = fsub double %12, %11
  %14 = fadd double %13, 1.000000e+00
  %15 = fsub double %0, %12
  %16 = fadd double %15, %14
  %17 = fadd double %11, %16
  %18 = fsub double %11, %17
  %19 = fadd double %16, %18
  %20 = fneg double %0
  %21 = fsub double 1.000000e+00, %0
  %22 = fadd double %21, -1.000000e+00
  %23 = fsub double %22, %21
  %24 = fadd double %23, 1.000000e+00
  %25 = fsub double %20, %22
  %26 = fadd double %25, %24
  %27 = fadd double %21, %26
  %28 = fsub double %21, %27
  %29 = fadd double %26, %28
  %30 = fdiv double %17, %27
  %31 = fneg double %30
  %32 = tail call double @llvm.fma.f64(double %31, double %27, double %17)
  %33 = tail call double @llvm.fma.f64(double %31, double %29, double %19)
  %34 = fadd double %32, %33
  %35 = fdiv double %34, %27
  %36 = fadd double %30, %35
  %37 = fsub double %36, %30
  %38 = fsub double %35, %37
  %39 = tail call fastcc { double, double } @looptree.maths.logarithm(double %36, double %38) nobuiltin
  %40 = extractvalue { double, double } %39, 0
  %41 = fmul double %40, 5.000000e-01
  br label %42

42:
  %43 = phi double [ %9, %6 ], [ %41, %10 ], [ %0, %1 ]
  ret double %43
}

define internal fastcc { double, double } @looptree.maths.logarithm(double %0, double %1) unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %3 = bitcast double %0 to i64
  %4 = and i64 %3, 4503599627370495
  %5 = icmp ult i64 %3, 4503599627370496
  %6 = tail call range(i64 12, 65) i64 @llvm.ctlz.i64(i64 %4, i1 true)
  %7 = trunc nuw nsw i64 %6 to i32
  %8 = add nuw nsw i64 %6, 4294967285
  %9 = and i64 %8, 4294967295
  %10 = lshr i64 %3, 52
  %11 = trunc nuw nsw i64 %10 to i32
  %12 = add nsw i32 %11, -1075
  %13 = sub nuw nsw i32 -1063, %7
  %14 = select i1 %5, i32 %13, i32 %12
  %15 = select i1 %5, i64 %9, i64 0
  %16 = shl i64 %4, %15
  %17 = or i64 %16, 4503599627370496
  %18 = uitofp i64 %17 to double
  %19 = fmul double %18, 0x3CB0000000000000
  %20 = fcmp ogt double %19, 1.414200e+00
  %21 = fmul double %19, 5.000000e-01
  %22 = select i1 %20, i32 53, i32 52
  %23 = add nsw i32 %22, %14
  %24 = select i1 %20, double %21, double %19
  %25 = sub nsw i32 0, %23
  %26 = tail call i32 @llvm.smax.i32(i32 %25, i32 -2000)
  %27 = trunc nsw i32 %26 to i16
  %28 = sdiv i16 %27, 2
  %29 = sext i16 %28 to i32
  %30 = add nsw i32 %29, 1023
  %31 = zext nneg i32 %30 to i64
  %32 = shl nuw nsw i64 %31, 52
  %33 = bitcast i64 %32 to double
  %34 = fmul double %33, %1
  %35 = add nsw i32 %26, 1023
  %36 = sub nsw i32 %35, %29
  %37 = zext i32 %36 to i64
  %38 = shl i64 %37, 52
  %39 = bitcast i64 %38 to double
  %40 = fmul double %34, %39
  %41 = fadd double %24, -1.000000e+00
  %42 = fsub double %41, %24
  %43 = fsub double %41, %42
  %44 = fsub double %24, %43
  %45 = fsub double -1.000000e+00, %42
  %46 = fadd double %45, %44
  %47 = fadd double %46, %40
  %48 = fadd double %41, %47
  %49 = fsub double %41, %48
  %50 = fadd double %47, %49
  %51 = fadd double %24, 1.000000e+00
  %52 = fsub double %51, %24
  %53 = fsub double %51, %52
  %54 = fsub double %24, %53
  %55 = fsub double 1.000000e+00, %52
  %56 = fadd double %55, %54
  %57 = fadd double %56, %40
  %58 = fadd double %51, %57
  %59 = fsub double %51, %58
  %60 = fadd double %57, %59
  %61 = fdiv double %48, %58
  %62 = fneg double %61
  %63 = tail call double @llvm.fma.f64(double %62, double %58, double %48)
  %64 = tail call double @llvm.fma.f64(double %62, double %60, double %50)
  %65 = fadd double %63, %64
  %66 = fdiv double %65, %58
  %67 = fadd double %61, %66
  %68 = fsub double %67, %61
  %69 = fsub double %66, %68
  %70 = sitofp i32 %23 to double
  %71 = fmul double %70, 0x3FE62E42FEFA39EF
  %72 = fneg double %71
  %73 = tail call double @llvm.fma.f64(double %70, double 0x3FE62E42FEFA39EF, double %72)
  %74 = tail call double @llvm.fma.f64(double %70, double 0x3C7ABC9E3B39803F, double %73)
  %75 = fadd double %74, 0.000000e+00
  %76 = fadd double %71, %75
  %77 = fsub double %71, %76
  %78 = fadd double %75, %77
  %79 = tail call fastcc { double, double } @looptree.maths.odd_series(double %67, double %69, double noundef 1.000000e+00) nobuiltin
  %80 = extractvalue { double, double } %79, 0
  %81 = extractvalue { double, double } %79, 1
  %82 = fmul double %80, 2.000000e+00
  %83 = fmul double %81, 2.000000e+00
  %84 = fadd double %76, %82
  %85 = fsub double %84, %76
  %86 = fsub double %85, %84
  %87 = fadd double %76, %86
  %88 = fsub double %82, %85
  %89 = fadd double %88, %87
  %90 = fadd double %78, %89
  %91 = fadd double %83, %90
  %92 = fadd double %84, %91
  %93 = fsub double %84, %92
  %94 = fadd double %91, %93
  %95 = insertvalue { double, double } poison, double %92, 0
  %96 = insertvalue { double, double } %95, double %94, 1
  ret { double, double } %96
}

define double @looptree_cbrt(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = fcmp une double %0, 0.000000e+00
  br i1 %2, label %3, label %21

3:
  %4 = tail call double @llvm.fabs.f64(double %0)
  %5 = fcmp ueq double %4, 0x7FF0000000000000
  br i1 %5, label %21, label %6

6:
  %7 = tail call fastcc { double, double } @looptree.maths.logarithm(double %4, double 0.000000e+00) nobuiltin
  %8 = extractvalue { double, double } %7, 0
  %9 = extractvalue { double, double } %7, 1
  %10 = fdiv double %8, 3.000000e+00
  %11 = fneg double %10
  %12 = tail call double @llvm.fma.f64(double %11, double 3.000000e+00, double %8)
  %13 = tail call double @llvm.fma.f64(double %11, double 0.000000e+00, double %9)
  %14 = fadd double %12, %13
  %15 = fdiv double %14, 3.000000e+00
  %16 = fadd double %10, %15
  %17 = fsub double %16, %10
  %18 = fsub double %15, %17
  %19 = tail call fastcc double @looptree.maths.times_exp(double 1.000000e+00, double 0.000000e+00, double %16, double %18) nobuiltin
  %20 = tail call double @llvm.copysign.f64(double %19, double %0)
  br label %21

21:
  %22 = phi double [ %20, %6 ], [ %0, %3 ], [ %0, %1 ]
  ret double %22
}

define double @looptree_pow(double noundef %0, double noundef %1) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %3 = fcmp oeq double %1, 0.000000e+00
  %4 = fcmp oeq double %0, 1.000000e+00
  %5 = or i1 %4, %3
  br i1 %5, label %50, label %6

6:
  %7 = fcmp uno double %0, %1
  br i1 %7, label %50, label %8

8:
  %9 = tail call double @llvm.rint.f64(double %1)
  %10 = fcmp oeq double %9, %1
  br i1 %10, label %11, label %18

11:
  %12 = fmul double %1, 5.000000e-01
  %13 = tail call double @llvm.rint.f64(double %12)
  %14 = fcmp une double %13, %12
  %15 = tail call double @llvm.fabs.f64(double %0)
  br i1 %14, label %16, label %21

16:
  %17 = tail call double @llvm.copysign.f64(double 1.000000e+00, double %0)
  br label %21

18:
  %19 = tail call double @llvm.fabs.f64(double %0)
  %20 = tail call i1 @llvm.is.fpclass.f64(double %0, i32 999)
  br i1 %20, label %21, label %50

21:
  %22 = phi double [ 1.000000e+00, %18 ], [ 1.000000e+00, %11 ], [ %17, %16 ]
  %23 = phi double [ %19, %18 ], [ %15, %11 ], [ %15, %16 ]
  %24 = fcmp oeq double %23, 1.000000e+00
  br i1 %24, label %50, label %25

25:
  %26 = tail call i1 @llvm.is.fpclass.f64(double %0, i32 612)
  %27 = tail call double @llvm.fabs.f64(double %1)
  %28 = fcmp ogt double %27, 0x4450000000000000
  %29 = or i1 %26, %28
  br i1 %29, label %30, label %36

30:
  %31 = fcmp ogt double %23, 1.000000e+00
  %32 = fcmp ule double %1, 0.000000e+00
  %33 = xor i1 %32, %31
  %34 = select i1 %33, double 0x7FF0000000000000, double 0.000000e+00
  %35 = fmul double %22, %34
  br label %50

36:
  %37 = tail call fastcc { double, double } @looptree.maths.logarithm(double %23, double 0.000000e+00) nobuiltin
  %38 = extractvalue { double, double } %37, 0
  %39 = extractvalue { double, double } %37, 1
  %40 = fmul double %38, %1
  %41 = fneg double %40
  %42 = tail call double @llvm.fma.f64(double %38, double %1, double %41)
  %43 = tail call double @llvm.fma.f64(double %39, double %1, double %42)
  %44 = tail call double @llvm.fma.f64(double %38, double 0.000000e+00, double %43)
  %45 = fadd double %40, %44
  %46 = fsub double %45, %40
  %47 = fsub double %44, %46
  %48 = tail call fastcc double @looptree.maths.times_exp(double 1.000000e+00, double 0.000000e+00, double %45, double %47) nobuiltin
  %49 = fmul double %22, %48
  br label %50

50:
  %51 = phi double [ 1.000000e+00, %2 ], [ 0x7FF8000000000000, %6 ], [ %35, %30 ], [ %49, %36 ], [ 0x7FF8000000000000, %18 ], [ %22, %21 ]
  ret double %51
}

declare double @llvm.rint.f64(double) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

define double @looptree_sin(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = alloca i32, align 4
  %3 = tail call double @llvm.fabs.f64(double %0)
  %4 = fcmp ult double %3, 0x3C80000000000000
  %5 = fcmp oeq double %3, 0x7FF0000000000000
  %6 = or i1 %4, %5
  br i1 %6, label %7, label %9

7:
  %8 = select i1 %4, double %0, double 0x7FF8000000000000
  br label %44

9:
  %10 = call fastcc { double, double } @looptree.maths.reduced_angle(double noundef %3, ptr noundef nonnull %2) nobuiltin
  %11 = extractvalue { double, double } %10, 0
  %12 = extractvalue { double, double } %10, 1
  %13 = load i32, ptr %2, align 4
  %14 = fmul double %11, %11
  %15 = fneg double %14
  %16 = tail call double @llvm.fma.f64(double %11, double %11, double %15)
  %17 = tail call double @llvm.fma.f64(double %12, double %11, double %16)
  %18 = tail call double @llvm.fma.f64(double %11, double %12, double %17)
  %19 = fadd double %14, %18
  %20 = fsub double %19, %14
  %21 = fsub double %18, %20
  %22 = fneg double %19
  %23 = fneg double %21
  %24 = and i32 %13, 1
  %25 = icmp eq i32 %24, 0
  br i1 %25, label %28, label %26

26:
  %27 = tail call fastcc { double, double } @looptree.maths.series(double 1.000000e+00, double 0.000000e+00, double %22, double %23, double noundef -2.000000e+00, double noundef 0.000000e+00, double noundef -2.000000e+00) nobuiltin
  br label %30

28:
  %29 = tail call fastcc { double, double } @looptree.maths.series(double %11, double %12, double %22, double %23, double noundef 2.000000e+00, double noundef 0.000000e+00, double noundef 2.000000e+00) nobuiltin
  br label %30

30:
  %31 = phi { double, double } [ %27, %26 ], [ %29, %28 ]
  %32 = and i32 %13, 2
  %33 = icmp eq i32 %32, 0
  %34 = extractvalue { double, double } %31, 1
  %35 = extractvalue { double, double } %31, 0
  %36 = fneg double %35
  %37 = fneg double %34
  %38 = insertvalue { double, double } poison, double %36, 0
  %39 = insertvalue { double, double } %38, double %37, 1
  %40 = select i1 %33, { double, double } %31, { double, double } %39
  %41 = extractvalue { double, double } %40, 0
  %42 = tail call double @llvm.copysign.f64(double 1.000000e+00, double %0)
  %43 = fmul double %42, %41
  br label %44

44:
  %45 = phi double [ %8, %7 ], [ %43, %30 ]
  ret double %45
}

define internal fastcc { double, double } @looptree.maths.reduced_angle(double noundef %0, ptr nocapture noundef writeonly %1) unnamed_addr nofree noinline norecurse nosync nounwind memory(argmem: write) {
  %3 = alloca [3 x i64], align 16
  store i32 0, ptr %1, align 4
  %4 = fcmp olt double %0, 7.800000e-01
  br i1 %4, label %182, label %5

5:
  %6 = bitcast double %0 to i64
  %7 = and i64 %6, 4503599627370495
  %8 = icmp ult i64 %6, 4503599627370496
  %9 = tail call range(i64 12, 65) i64 @llvm.ctlz.i64(i64 %7, i1 true)
  %10 = trunc nuw nsw i64 %9 to i32
  %11 = add nuw nsw i64 %9, 4294967285
  %12 = and i64 %11, 4294967295
  %13 = lshr i64 %6, 52
  %14 = trunc nuw nsw i64 %13 to i32
  %15 = add nsw i32 %14, -1075
  %16 = sub nuw nsw i32 -1063, %10
  %17 = select i1 %8, i32 %16, i32 %15
  %18 = select i1 %8, i64 %12, i64 0
  %19 = shl i64 %7, %18
  %20 = or i64 %19, 4503599627370496
  %21 = zext i64 %20 to i128
  %22 = add nsw i32 %17, 128
  %23 = icmp slt i32 %17, -128
  br i1 %23, label %24, label %33

24:
  %25 = icmp ult i32 %22, -63
  %26 = sub nuw nsw i32 -128, %17
  %27 = zext nneg i32 %26 to i64
  %28 = lshr i64 2935890503282001226, %27
  %29 = zext nneg i64 %28 to i128
  %30 = select i1 %25, i128 0, i128 %29
  %31 = mul nuw nsw i128 %30, %21
  %32 = add nuw nsw i32 %17, 64
  br label %57

33:
  %34 = lshr i32 %22, 6
  %35 = zext nneg i32 %34 to i64
  %36 = getelementptr inbounds [20 x i64], ptr @looptree.maths.TURNS, i64 0, i64 %35
  %37 = load i64, ptr %36, align 8
  %38 = and i32 %17, 63
  %39 = zext nneg i32 %38 to i64
  %40 = shl i64 %37, %39
  %41 = icmp eq i32 %38, 0
  br i1 %41, label %50, label %42

42:
  %43 = add nuw nsw i32 %34, 1
  %44 = zext nneg i32 %43 to i64
  %45 = getelementptr inbounds [20 x i64], ptr @looptree.maths.TURNS, i64 0, i64 %44
  %46 = load i64, ptr %45, align 8
  %47 = sub nuw nsw i32 64, %38
  %48 = zext nneg i32 %47 to i64
  %49 = lshr i64 %46, %48
  br label %50

50:
  %51 = phi i64 [ %49, %42 ], [ 0, %33 ]
  %52 = or i64 %51, %40
  %53 = zext i64 %52 to i128
  %54 = mul nuw i128 %53, %21
  %55 = add nsw i32 %17, 64
  %56 = icmp slt i32 %17, -64
  br i1 %56, label %57, label %73

57:
  %58 = phi i32 [ %32, %24 ], [ %55, %50 ]
  %59 = phi i128 [ %31, %24 ], [ %54, %50 ]
  %60 = icmp ult i32 %58, -63
  %61 = sub nsw i32 0, %58
  %62 = zext nneg i32 %61 to i64
  %63 = lshr i64 2935890503282001226, %62
  %64 = zext nneg i64 %63 to i128
  %65 = select i1 %60, i128 0, i128 %64
  %66 = mul nuw nsw i128 %65, %21
  %67 = lshr i128 %59, 64
  %68 = add nuw nsw i128 %66, %67
  %69 = trunc i128 %68 to i64
  %70 = lshr i128 %68, 64
  %71 = trunc nuw nsw i128 %70 to i64
  %72 = trunc i128 %59 to i64
  br label %99

73:
  %74 = lshr i32 %55, 6
  %75 = zext nneg i32 %74 to i64
  %76 = getelementptr inbounds [20 x i64], ptr @looptree.maths.TURNS, i64 0, i64 %75
  %77 = load i64, ptr %76, align 8
  %78 = shl i64 %77, %39
  br i1 %41, label %87, label %79

79:
  %80 = add nuw nsw i32 %74, 1
  %81 = zext nneg i32 %80 to i64
  %82 = getelementptr inbounds [20 x i64], ptr @looptree.maths.TURNS, i64 0, i64 %81
  %83 = load i64, ptr %82, align 8
  %84 = sub nuw nsw i32 64, %38
  %85 = zext nneg i32 %84 to i64
  %86 = lshr i64 %83, %85
  br label %87

87:
  %88 = phi i64 [ %86, %79 ], [ 0, %73 ]
  %89 = or i64 %88, %78
  %90 = zext i64 %89 to i128
  %91 = mul nuw i128 %90, %21
  %92 = lshr i128 %54, 64
  %93 = add nuw i128 %91, %92
  %94 = icmp slt i32 %17, 0
  %95 = trunc i128 %93 to i64
  %96 = lshr i128 %93, 64
  %97 = trunc nuw i128 %96 to i64
  %98 = trunc i128 %54 to i64
  br i1 %94, label %99, label %108

99:
  %100 = phi i64 [ %69, %57 ], [ %95, %87 ]
  %101 = phi i64 [ %71, %57 ], [ %97, %87 ]
  %102 = phi i64 [ %72, %57 ], [ %98, %87 ]
  %103 = icmp ult i32 %17, -63
  %104 = sub nsw i32 0, %17
  %105 = zext nneg i32 %104 to i64
  %106 = lshr i64 2935890503282001226, %105
  %107 = select i1 %103, i64 0, i64 %106
  br label %125

108:
  %109 = lshr i32 %17, 6
  %110 = zext nneg i32 %109 to i64
  %111 = getelementptr inbounds [20 x i64], ptr @looptree.maths.TURNS, i64 0, i64 %110
  %112 = load i64, ptr %111, align 8
  %113 = shl i64 %112, %39
  br i1 %41, label %122, label %114

114:
  %115 = add nuw nsw i32 %109, 1
  %116 = zext nneg i32 %115 to i64
  %117 = getelementptr inbounds [20 x i64], ptr @looptree.maths.TURNS, i64 0, i64 %116
  %118 = load i64, ptr %117, align 8
  %119 = sub nuw nsw i32 64, %38
  %120 = zext nneg i32 %119 to i64
  %121 = lshr i64 %118, %120
  br label %122

122:
  %123 = phi i64 [ %121, %114 ], [ 0, %108 ]
  %124 = or i64 %123, %113
  br label %125

125:
  %126 = phi i64 [ %100, %99 ], [ %95, %122 ]
  %127 = phi i64 [ %101, %99 ], [ %97, %122 ]
  %128 = phi i64 [ %102, %99 ], [ %98, %122 ]
  %129 = phi i64 [ %107, %99 ], [ %124, %122 ]
  %130 = mul i64 %129, %20
  %131 = add i64 %130, %127
  %132 = add i64 %131, 2305843009213693952
  %133 = lshr i64 %132, 62
  %134 = trunc nuw nsw i64 %133 to i32
  store i32 %134, ptr %1, align 4
  %135 = tail call i64 @llvm.fshl.i64(i64 %131, i64 %126, i64 2)
  store i64 %135, ptr %3, align 16
  %136 = getelementptr inbounds i8, ptr %3, i64 8
  %137 = tail call i64 @llvm.fshl.i64(i64 %126, i64 %128, i64 2)
  store i64 %137, ptr %136, align 8
  %138 = getelementptr inbounds i8, ptr %3, i64 16
  %139 = shl i64 %128, 2
  store i64 %139, ptr %138, align 16
  %140 = ashr i64 %135, 63
  %141 = trunc nsw i64 %140 to i32
  %142 = sitofp i32 %141 to double
  br label %152

143:
  %144 = fmul double %178, 0x3FF921FB54442D18
  %145 = fneg double %144
  %146 = tail call double @llvm.fma.f64(double %178, double 0x3FF921FB54442D18, double %145)
  %147 = tail call double @llvm.fma.f64(double %180, double 0x3FF921FB54442D18, double %146)
  %148 = tail call double @llvm.fma.f64(double %178, double 0x3C91A62633145C07, double %147)
  %149 = fadd double %144, %148
  %150 = fsub double %149, %144
  %151 = fsub double %148, %150
  br label %182

152:
  %153 = phi i64 [ 0, %125 ], [ %166, %152 ]
  %154 = phi double [ 0.000000e+00, %125 ], [ %180, %152 ]
  %155 = phi double [ %142, %125 ], [ %178, %152 ]
  %156 = lshr i64 %153, 1
  %157 = and i64 %156, 2147483647
  %158 = getelementptr inbounds [3 x i64], ptr %3, i64 0, i64 %157
  %159 = load i64, ptr %158, align 8
  %160 = shl i64 %153, 5
  %161 = and i64 %160, 32
  %162 = xor i64 %161, 32
  %163 = lshr i64 %159, %162
  %164 = trunc i64 %163 to i32
  %165 = uitofp i32 %164 to double
  %166 = add nuw nsw i64 %153, 1
  %167 = shl i64 %166, 57
  %168 = sub i64 4607182418800017408, %167
  %169 = bitcast i64 %168 to double
  %170 = fmul double %169, %165
  %171 = fadd double %155, %170
  %172 = fsub double %171, %155
  %173 = fsub double %172, %171
  %174 = fadd double %155, %173
  %175 = fsub double %170, %172
  %176 = fadd double %175, %174
  %177 = fadd double %154, %176
  %178 = fadd double %171, %177
  %179 = fsub double %178, %171
  %180 = fsub double %177, %179
  %181 = icmp eq i64 %166, 6
  br i1 %181, label %143, label %152

182:
  %183 = phi double [ %149, %143 ], [ %0, %2 ]
  %184 = phi double [ %151, %143 ], [ 0.000000e+00, %2 ]
  %185 = insertvalue { double, double } poison, double %183, 0
  %186 = insertvalue { double, double } %185, double %184, 1
  ret { double, double } %186
}

define double @looptree_cos(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = alloca i32, align 4
  %3 = tail call double @llvm.fabs.f64(double %0)
  %4 = fcmp ueq double %3, 0x7FF0000000000000
  br i1 %4, label %39, label %5

5:
  %6 = call fastcc { double, double } @looptree.maths.reduced_angle(double noundef %3, ptr noundef nonnull %2) nobuiltin
  %7 = extractvalue { double, double } %6, 0
  %8 = extractvalue { double, double } %6, 1
  %9 = load i32, ptr %2, align 4
  %10 = add nsw i32 %9, 1
  %11 = fmul double %7, %7
  %12 = fneg double %11
  %13 = tail call double @llvm.fma.f64(double %7, double %7, double %12)
  %14 = tail call double @llvm.fma.f64(double %8, double %7, double %13)
  %15 = tail call double @llvm.fma.f64(double %7, double %8, double %14)
  %16 = fadd double %11, %15
  %17 = fsub double %16, %11
  %18 = fsub double %15, %17
  %19 = fneg double %16
  %20 = fneg double %18
  %21 = and i32 %9, 1
  %22 = icmp eq i32 %21, 0
  br i1 %22, label %23, label %25

23:
  %24 = tail call fastcc { double, double } @looptree.maths.series(double 1.000000e+00, double 0.000000e+00, double %19, double %20, double noundef -2.000000e+00, double noundef 0.000000e+00, double noundef -2.000000e+00) nobuiltin
  br label %27

25:
  %26 = tail call fastcc { double, double } @looptree.maths.series(double %7, double %8, double %19, double %20, double noundef 2.000000e+00, double noundef 0.000000e+00, double noundef 2.000000e+00) nobuiltin
  br label %27

27:
  %28 = phi { double, double } [ %24, %23 ], [ %26, %25 ]
  %29 = and i32 %10, 2
  %30 = icmp eq i32 %29, 0
  %31 = extractvalue { double, double } %28, 1
  %32 = extractvalue { double, double } %28, 0
  %33 = fneg double %32
  %34 = fneg double %31
  %35 = insertvalue { double, double } poison, double %33, 0
  %36 = insertvalue { double, double } %35, double %34, 1
  %37 = select i1 %30, { double, double } %28, { double, double } %36
  %38 = extractvalue { double, double } %37, 0
  br label %39

39:
  %40 = phi double [ %38, %27 ], [ 0x7FF8000000000000, %1 ]
  ret double %40
}

define double @looptree_tan(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = alloca i32, align 4
  %3 = tail call double @llvm.fabs.f64(double %0)
  %4 = fcmp ult double %3, 0x3C80000000000000
  %5 = fcmp oeq double %3, 0x7FF0000000000000
  %6 = or i1 %4, %5
  br i1 %6, label %7, label %9

7:
  %8 = select i1 %4, double %0, double 0x7FF8000000000000
  br label %70

9:
  %10 = call fastcc { double, double } @looptree.maths.reduced_angle(double noundef %3, ptr noundef nonnull %2) nobuiltin
  %11 = extractvalue { double, double } %10, 0
  %12 = extractvalue { double, double } %10, 1
  %13 = load i32, ptr %2, align 4
  %14 = fmul double %11, %11
  %15 = fneg double %14
  %16 = tail call double @llvm.fma.f64(double %11, double %11, double %15)
  %17 = tail call double @llvm.fma.f64(double %12, double %11, double %16)
  %18 = tail call double @llvm.fma.f64(double %11, double %12, double %17)
  %19 = fadd double %14, %18
  %20 = fsub double %19, %14
  %21 = fsub double %18, %20
  %22 = fneg double %19
  %23 = fneg double %21
  %24 = and i32 %13, 1
  %25 = icmp eq i32 %24, 0
  br i1 %25, label %28, label %26

26:
  %27 = tail call fastcc { double, double } @looptree.maths.series(double 1.000000e+00, double 0.000000e+00, double %22, double %23, double noundef -2.000000e+00, double noundef 0.000000e+00, double noundef -2.000000e+00) nobuiltin
  br label %30

28:
  %29 = tail call fastcc { double, double } @looptree.maths.series(double %11, double %12, double %22, double %23, double noundef 2.000000e+00, double noundef 0.000000e+00, double noundef 2.000000e+00) nobuiltin
  br label %30

30:
  %31 = phi { double, double } [ %27, %26 ], [ %29, %28 ]
  %32 = and i32 %13, 2
  %33 = icmp eq i32 %32, 0
  %34 = extractvalue { double, double } %31, 1
  %35 = extractvalue { double, double } %31, 0
  %36 = fneg double %35
  %37 = fneg double %34
  %38 = insertvalue { double, double } poison, double %36, 0
  %39 = insertvalue { double, double } %38, double %37, 1
  %40 = select i1 %33, { double, double } %31, { double, double } %39
  %41 = extractvalue { double, double } %40, 0
  %42 = extractvalue { double, double } %40, 1
  %43 = add nsw i32 %13, 1
  br i1 %25, label %44, label %46

44:
  %45 = tail call fastcc { double, double } @looptree.maths.series(double 1.000000e+00, double 0.000000e+00, double %22, double %23, double noundef -2.000000e+00, double noundef 0.000000e+00, double noundef -2.000000e+00) nobuiltin
  br label %48

46:
  %47 = tail call fastcc { double, double } @looptree.maths.series(double %11, double %12, double %22, double %23, double noundef 2.000000e+00, double noundef 0.000000e+00, double noundef 2.000000e+00) nobuiltin
  br label %48

48:
  %49 = phi { double, double } [ %45, %44 ], [ %47, %46 ]
  %50 = and i32 %43, 2
  %51 = icmp eq i32 %50, 0
  %52 = extractvalue { double, double } %49, 1
  %53 = extractvalue { double, double } %49, 0
  %54 = fneg double %53
  %55 = fneg double %52
  %56 = insertvalue { double, double } poison, double %54, 0
  %57 = insertvalue { double, double } %56, double %55, 1
  %58 = select i1 %51, { double, double } %49, { double, double } %57
  %59 = extractvalue { double, double } %58, 0
  %60 = extractvalue { double, double } %58, 1
  %61 = fdiv double %41, %59
  %62 = fneg double %61
  %63 = tail call double @llvm.fma.f64(double %62, double %59, double %41)
  %64 = tail call double @llvm.fma.f64(double %62, double %60, double %42)
  %65 = fadd double %63, %64
  %66 = fdiv double %65, %59
  %67 = fadd double %61, %66
  %68 = tail call double @llvm.copysign.f64(double 1.000000e+00, double %0)
  %69 = fmul double %68, %67
  br label %70

70:
  %71 = phi double [ %8, %7 ], [ %69, %48 ]
  ret double %71
}

define double @looptree_atan2(double noundef %0, double noundef %1) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %3 = fcmp uno double %1, %0
  br i1 %3, label %60, label %4

4:
  %5 = bitcast double %1 to i64
  %6 = icmp slt i64 %5, 0
  %7 = fcmp oeq double %0, 0.000000e+00
  br i1 %7, label %8, label %11

8:
  %9 = select i1 %6, double 0x400921FB54442D18, double 0.000000e+00
  %10 = tail call double @llvm.copysign.f64(double %9, double %0)
  br label %60

11:
  %12 = tail call double @llvm.fabs.f64(double %1)
  %13 = tail call double @llvm.fabs.f64(double %0)
  %14 = fcmp ogt double %13, %12
  %15 = select i1 %14, double %13, double %12
  %16 = fcmp oeq double %15, 0x7FF0000000000000
  %17 = fcmp oeq double %13, 0x7FF0000000000000
  %18 = uitofp i1 %17 to double
  %19 = fcmp oeq double %12, 0x7FF0000000000000
  %20 = uitofp i1 %19 to double
  %21 = select i1 %16, double 1.000000e+00, double %15
  %22 = select i1 %16, double %20, double %12
  %23 = select i1 %16, double %18, double %13
  br i1 %6, label %29, label %24

24:
  %25 = fdiv double %23, %22
  %26 = fcmp olt double %25, 0x3C30000000000000
  br i1 %26, label %27, label %29

27:
  %28 = tail call double @llvm.copysign.f64(double %25, double %0)
  br label %60

29:
  %30 = bitcast double %21 to i64
  %31 = and i64 %30, 4503599627370495
  %32 = icmp ult i64 %30, 4503599627370496
  %33 = tail call range(i64 12, 65) i64 @llvm.ctlz.i64(i64 %31, i1 true)
  %34 = trunc nuw nsw i64 %33 to i32
  %35 = lshr i64 %30, 52
  %36 = trunc nuw nsw i64 %35 to i32
  %37 = add nsw i32 %36, -1075
  %38 = sub nuw nsw i32 -1063, %34
  %39 = select i1 %32, i32 %38, i32 %37
  %40 = sub nsw i32 -52, %39
  %41 = tail call i32 @llvm.smax.i32(i32 %40, i32 -2000)
  %42 = trunc nsw i32 %41 to i16
  %43 = sdiv i16 %42, 2
  %44 = sext i16 %43 to i32
  %45 = add nsw i32 %44, 1023
  %46 = zext nneg i32 %45 to i64
  %47 = shl nuw nsw i64 %46, 52
  %48 = bitcast i64 %47 to double
  %49 = fmul double %23, %48
  %50 = add nsw i32 %41, 1023
  %51 = sub nsw i32 %50, %44
  %52 = zext i32 %51 to i64
  %53 = shl i64 %52, 52
  %54 = bitcast i64 %53 to double
  %55 = fmul double %49, %54
  %56 = fmul double %22, %48
  %57 = fmul double %56, %54
  %58 = tail call fastcc double @looptree.maths.angle(double %55, double 0.000000e+00, double %57, double 0.000000e+00, i1 noundef zeroext %6) nobuiltin
  %59 = tail call double @llvm.copysign.f64(double %58, double %0)
  br label %60

60:
  %61 = phi double [ 0x7FF8000000000000, %2 ], [ %10, %8 ], [ %59, %29 ], [ %28, %27 ]
  ret double %61
}

define internal fastcc double @looptree.maths.angle(double %0, double %1, double %2, double %3, i1 noundef zeroext %4) unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %6 = fcmp ogt double %0, %2
  br i1 %6, label %7, label %20

7:
  %8 = fdiv double %2, %0
  %9 = fneg double %8
  %10 = tail call double @llvm.fma.f64(double %9, double %0, double %2)
  %11 = tail call double @llvm.fma.f64(double %9, double %1, double %3)
  %12 = fadd double %10, %11
  %13 = fdiv double %12, %0
  %14 = fadd double %8, %13
  %15 = fsub double %14, %8
  %16 = fsub double %13, %15
  br label %17

17:
  %18 = phi double [ %29, %20 ], [ %16, %7 ]
  %19 = phi double [ %27, %20 ], [ %14, %7 ]
  br label %36

20:
  %21 = fdiv double %0, %2
  %22 = fneg double %21
  %23 = tail call double @llvm.fma.f64(double %22, double %2, double %0)
  %24 = tail call double @llvm.fma.f64(double %22, double %3, double %1)
  %25 = fadd double %23, %24
  %26 = fdiv double %25, %2
  %27 = fadd double %21, %26
  %28 = fsub double %27, %21
  %29 = fsub double %26, %28
  br label %17

30:
  %31 = tail call fastcc { double, double } @looptree.maths.odd_series(double %88, double %90, double noundef -1.000000e+00) nobuiltin
  %32 = extractvalue { double, double } %31, 0
  %33 = extractvalue { double, double } %31, 1
  %34 = fmul double %32, 4.000000e+00
  %35 = fmul double %33, 4.000000e+00
  br i1 %6, label %91, label %104

36:
  %37 = phi double [ %90, %69 ], [ %18, %17 ]
  %38 = phi double [ %88, %69 ], [ %19, %17 ]
  %39 = phi i1 [ false, %69 ], [ true, %17 ]
  %40 = fmul double %38, %38
  %41 = fneg double %40
  %42 = tail call double @llvm.fma.f64(double %38, double %38, double %41)
  %43 = tail call double @llvm.fma.f64(double %37, double %38, double %42)
  %44 = tail call double @llvm.fma.f64(double %38, double %37, double %43)
  %45 = fadd double %40, %44
  %46 = fsub double %45, %40
  %47 = fsub double %44, %46
  %48 = fadd double %45, 1.000000e+00
  %49 = fadd double %48, -1.000000e+00
  %50 = fsub double %49, %48
  %51 = fadd double %50, 1.000000e+00
  %52 = fsub double %45, %49
  %53 = fadd double %52, %51
  %54 = fadd double %47, %53
  %55 = fadd double %48, %54
  %56 = tail call double @llvm.sqrt.f64(double %55)
  %57 = fcmp une double %56, 0.000000e+00
  br i1 %57, label %58, label %69

58:
  %59 = fsub double %48, %55
  %60 = fadd double %54, %59
  %61 = fneg double %56
  %62 = tail call double @llvm.fma.f64(double %61, double %56, double %55)
  %63 = fadd double %62, %60
  %64 = fmul double %56, 2.000000e+00
  %65 = fdiv double %63, %64
  %66 = fadd double %56, %65
  %67 = fsub double %66, %56
  %68 = fsub double %65, %67
  br label %69

69:
  %70 = phi double [ %66, %58 ], [ 0.000000e+00, %36 ]
  %71 = phi double [ %68, %58 ], [ 0.000000e+00, %36 ]
  %72 = fadd double %70, 1.000000e+00
  %73 = fadd double %72, -1.000000e+00
  %74 = fsub double %73, %72
  %75 = fadd double %74, 1.000000e+00
  %76 = fsub double %70, %73
  %77 = fadd double %76, %75
  %78 = fadd double %71, %77
  %79 = fadd double %72, %78
  %80 = fsub double %72, %79
  %81 = fadd double %78, %80
  %82 = fdiv double %38, %79
  %83 = fneg double %82
  %84 = tail call double @llvm.fma.f64(double %83, double %79, double %38)
  %85 = tail call double @llvm.fma.f64(double %83, double %81, double %37)
  %86 = fadd double %84, %85
  %87 = fdiv double %86, %79
  %88 = fadd double %82, %87
  %89 = fsub double %88, %82
  %90 = fsub double %87, %89
  br i1 %39, label %36, label %30

91:
  %92 = fneg double %34
  %93 = fsub double 0x3FF921FB54442D18, %34
  %94 = fadd double %93, 0xBFF921FB54442D18
  %95 = fsub double %94, %93
  %96 = fadd double %95, 0x3FF921FB54442D18
  %97 = fsub double %92, %94
  %98 = fadd double %97, %96
  %99 = fadd double %98, 0x3C91A62633145C07
  %100 = fsub double %99, %35
  %101 = fadd double %93, %100
  %102 = fsub double %93, %101
  %103 = fadd double %100, %102
  br label %104

104:
  %105 = phi double [ %101, %91 ], [ %34, %30 ]
  %106 = phi double [ %103, %91 ], [ %35, %30 ]
  br i1 %4, label %107, label %118

107:
  %108 = fneg double %105
  %109 = fsub double 0x400921FB54442D18, %105
  %110 = fadd double %109, 0xC00921FB54442D18
  %111 = fsub double %110, %109
  %112 = fadd double %111, 0x400921FB54442D18
  %113 = fsub double %108, %110
  %114 = fadd double %113, %112
  %115 = fadd double %114, 0x3CA1A62633145C07
  %116 = fsub double %115, %106
  %117 = fadd double %109, %116
  br label %118

118:
  %119 = phi double [ %117, %107 ], [ %105, %104 ]
  ret double %119
}

define double @looptree_atan(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = tail call double @looptree_atan2(double noundef %0, double noundef 1.000000e+00) nobuiltin
  ret double %2
}

define double @looptree_asin(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp ult double %2, 0x3C80000000000000
  br i1 %3, label %50, label %4

4:
  %5 = fcmp ogt double %2, 1.000000e+00
  br i1 %5, label %50, label %6

6:
  %7 = fadd double %0, 1.000000e+00
  %8 = fadd double %7, -1.000000e+00
  %9 = fsub double %8, %7
  %10 = fadd double %9, 1.000000e+00
  %11 = fsub double %0, %8
  %12 = fadd double %11, %10
  %13 = fadd double %7, %12
  %14 = fsub double %7, %13
  %15 = fadd double %12, %14
  %16 = fneg double %0
  %17 = fsub double 1.000000e+00, %0
  %18 = fadd double %17, -1.000000e+00
  %19 = fsub double %18, %17
  %20 = fadd double %19, 1.000000e+00
  %21 = fsub double %16, %18
  %22 = fadd double %21, %20
  %23 = fadd double %17, %22
  %24 = fsub double %17, %23
  %25 = fadd double %22, %24
  %26 = fmul double %13, %23
  %27 = fneg double %26
  %28 = tail call double @llvm.fma.f64(double %13, double %23, double %27)
  %29 = tail call double @llvm.fma.f64(double %15, double %23, double %28)
  %30 = tail call double @llvm.fma.f64(double %13, double %25, double %29)
  %31 = fadd double %26, %30
  %32 = tail call double @llvm.sqrt.f64(double %31)
  %33 = fcmp une double %32, 0.000000e+00
  br i1 %33, label %34, label %45

34:
  %35 = fsub double %31, %26
  %36 = fsub double %30, %35
  %37 = fneg double %32
  %38 = tail call double @llvm.fma.f64(double %37, double %32, double %31)
  %39 = fadd double %38, %36
  %40 = fmul double %32, 2.000000e+00
  %41 = fdiv double %39, %40
  %42 = fadd double %32, %41
  %43 = fsub double %42, %32
  %44 = fsub double %41, %43
  br label %45

45:
  %46 = phi double [ %42, %34 ], [ 0.000000e+00, %6 ]
  %47 = phi double [ %44, %34 ], [ 0.000000e+00, %6 ]
  %48 = tail call fastcc double @looptree.maths.angle(double %2, double 0.000000e+00, double %46, double %47, i1 noundef zeroext false) nobuiltin
  %49 = tail call double @llvm.copysign.f64(double %48, double %0)
  br label %50

50:
  %51 = phi double [ %49, %45 ], [ 0x7FF8000000000000, %4 ], [ %0, %1 ]
  ret double %51
}

define double @looptree_acos(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp ugt double %2, 1.000000e+00
  br i1 %3, label %48, label %4

4:
  %5 = fadd double %0, 1.000000e+00
  %6 = fadd double %5, -1.000000e+00
  %7 = fsub double %6, %5
  %8 = fadd double %7, 1.000000e+00
  %9 = fsub double %0, %6
  %10 = fadd double %9, %8
  %11 = fadd double %5, %10
  %12 = fsub double %5, %11
  %13 = fadd double %10, %12
  %14 = fneg double %0
  %15 = fsub double 1.000000e+00, %0
  %16 = fadd double %15, -1.000000e+00
  %17 = fsub double %16, %15
  %18 = fadd double %17, 1.000000e+00
  %19 = fsub double %14, %16
  %20 = fadd double %19, %18
  %21 = fadd double %15, %20
  %22 = fsub double %15, %21
  %23 = fadd double %20, %22
  %24 = fmul double %11, %21
  %25 = fneg double %24
  %26 = tail call double @llvm.fma.f64(double %11, double %21, double %25)
  %27 = tail call double @llvm.fma.f64(double %13, double %21, double %26)
  %28 = tail call double @llvm.fma.f64(double %11, double %23, double %27)
  %29 = fadd double %24, %28
  %30 = tail call double @llvm.sqrt.f64(double %29)
  %31 = fcmp une double %30, 0.000000e+00
  br i1 %31, label %32, label %43

32:
  %33 = fsub double %29, %24
  %34 = fsub double %28, %33
  %35 = fneg double %30
  %36 = tail call double @llvm.fma.f64(double %35, double %30, double %29)
  %37 = fadd double %36, %34
  %38 = fmul double %30, 2.000000e+00
  %39 = fdiv double %37, %38
  %40 = fadd double %30, %39
  %41 = fsub double %40, %30
  %42 = fsub double %39, %41
  br label %43

43:
  %44 = phi double [ %40, %32 ], [ 0.000000e+00, %4 ]
  %45 = phi double [ %42, %32 ], [ 0.000000e+00, %4 ]
  %46 = fcmp olt double %0, 0.000000e+00
  %47 = tail call fastcc double @looptree.maths.angle(double %44, double %45, double %2, double 0.000000e+00, i1 noundef zeroext %46) nobuiltin
  br label %48

48:
  %49 = phi double [ %47, %43 ], [ 0x7FF8000000000000, %1 ]
  ret double %49
}

define double @looptree_erf(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp ult double %2, 0x3C80000000000000
  br i1 %3, label %4, label %16

4:
  %5 = fcmp une double %0, 0.000000e+00
  br i1 %5, label %6, label %27

6:
  %7 = fmul double %0, 0x4C80000000000000
  %8 = fdiv double %7, 0x3FFC5BF891B4EF6B
  %9 = fneg double %8
  %10 = tail call double @llvm.fma.f64(double %9, double 0x3FFC5BF891B4EF6B, double %7)
  %11 = tail call double @llvm.fma.f64(double %9, double 0xBC9618F13EB7CA89, double 0.000000e+00)
  %12 = fadd double %10, %11
  %13 = fdiv double %12, 0x3FFC5BF891B4EF6B
  %14 = fadd double %8, %13
  %15 = fmul double %14, 0x3370000000000000
  br label %27

16:
  %17 = fcmp olt double %2, 3.500000e+00
  br i1 %17, label %18, label %21

18:
  %19 = tail call fastcc { double, double } @looptree.maths.error_function(double noundef %2) nobuiltin
  %20 = extractvalue { double, double } %19, 0
  br label %24

21:
  %22 = tail call fastcc double @looptree.maths.error_tail(double noundef %2) nobuiltin
  %23 = fsub double 1.000000e+00, %22
  br label %24

24:
  %25 = phi double [ %20, %18 ], [ %23, %21 ]
  %26 = tail call double @llvm.copysign.f64(double %25, double %0)
  br label %27

27:
  %28 = phi double [ %26, %24 ], [ %15, %6 ], [ %0, %4 ]
  ret double %28
}

define internal fastcc { double, double } @looptree.maths.error_function(double noundef %0) unnamed_addr nofree norecurse nosync nounwind memory(none) {
  %2 = fmul double %0, %0
  %3 = fneg double %2
  %4 = tail call double @llvm.fma.f64(double %0, double %0, double %3)
  %5 = tail call double @llvm.fma.f64(double %0, double 0.000000e+00, double %4)
  %6 = tail call double @llvm.fma.f64(double %0, double 0.000000e+00, double %5)
  %7 = fadd double %2, %6
  %8 = fsub double %7, %2
  %9 = fsub double %6, %8
  %10 = fneg double %7
  %11 = fdiv double %7, 0xBFE62E42FEFA39EF
  %12 = tail call double @llvm.rint.f64(double %11)
  %13 = fneg double %12
  %14 = fmul double %12, 0xBFE62E42FEFA39EF
  %15 = fneg double %14
  %16 = tail call double @llvm.fma.f64(double %13, double 0x3FE62E42FEFA39EF, double %15)
  %17 = tail call double @llvm.fma.f64(double %13, double 0x3C7ABC9E3B39803F, double %16)
  %18 = fadd double %17, 0.000000e+00
  %19 = fadd double %14, %18
  %20 = fsub double %14, %19
  %21 = fadd double %18, %20
  %22 = fsub double %19, %7
  %23 = fadd double %7, %22
  %24 = fsub double %22, %23
  %25 = fsub double %10, %24
  %26 = fsub double %19, %23
  %27 = fadd double %26, %25
  %28 = fsub double %27, %9
  %29 = fadd double %21, %28
  %30 = fadd double %22, %29
  %31 = fsub double %22, %30
  %32 = fadd double %29, %31
  %33 = fptosi double %12 to i32
  %34 = tail call fastcc { double, double } @looptree.maths.series(double %30, double %32, double %30, double %32, double noundef 1.000000e+00, double noundef 1.000000e+00, double noundef 0.000000e+00) nobuiltin
  %35 = extractvalue { double, double } %34, 0
  %36 = extractvalue { double, double } %34, 1
  %37 = fadd double %35, 1.000000e+00
  %38 = fadd double %37, -1.000000e+00
  %39 = fsub double %38, %37
  %40 = fadd double %39, 1.000000e+00
  %41 = fsub double %35, %38
  %42 = fadd double %41, %40
  %43 = fadd double %36, %42
  %44 = fadd double %37, %43
  %45 = fsub double %37, %44
  %46 = fadd double %43, %45
  %47 = tail call fastcc { double, double } @looptree.maths.series(double %0, double 0.000000e+00, double %7, double %9, double noundef 1.000000e+00, double noundef 5.000000e-01, double noundef 0.000000e+00) nobuiltin
  %48 = extractvalue { double, double } %47, 0
  %49 = extractvalue { double, double } %47, 1
  %50 = fmul double %48, %44
  %51 = fneg double %50
  %52 = tail call double @llvm.fma.f64(double %44, double %48, double %51)
  %53 = tail call double @llvm.fma.f64(double %46, double %48, double %52)
  %54 = tail call double @llvm.fma.f64(double %44, double %49, double %53)
  %55 = fadd double %50, %54
  %56 = fsub double %55, %50
  %57 = fsub double %54, %56
  %58 = fdiv double %55, 0x3FFC5BF891B4EF6B
  %59 = fneg double %58
  %60 = tail call double @llvm.fma.f64(double %59, double 0x3FFC5BF891B4EF6B, double %55)
  %61 = tail call double @llvm.fma.f64(double %59, double 0xBC9618F13EB7CA89, double %57)
  %62 = fadd double %60, %61
  %63 = fdiv double %62, 0x3FFC5BF891B4EF6B
  %64 = fadd double %58, %63
  %65 = fsub double %64, %58
  %66 = fsub double %63, %65
  %67 = add nsw i32 %33, 1024
  %68 = zext i32 %67 to i64
  %69 = shl i64 %68, 52
  %70 = bitcast i64 %69 to double
  %71 = fmul double %64, %70
  %72 = fmul double %66, %70
  %73 = insertvalue { double, double } poison, double %71, 0
  %74 = insertvalue { double, double } %73, double %72, 1
  ret { double, double } %74
}

define internal fastcc double @looptree.maths.error_tail(double noundef %0) unnamed_addr nofree norecurse nosync nounwind memory(none) {
  %2 = fcmp ogt double %0, 2.800000e+01
  br i1 %2, label %60, label %32

3:
  %4 = fmul double %55, 0x3FFC5BF891B4EF6B
  %5 = fneg double %4
  %6 = tail call double @llvm.fma.f64(double %55, double 0x3FFC5BF891B4EF6B, double %5)
  %7 = tail call double @llvm.fma.f64(double %57, double 0x3FFC5BF891B4EF6B, double %6)
  %8 = tail call double @llvm.fma.f64(double %55, double 0xBC9618F13EB7CA89, double %7)
  %9 = fadd double %4, %8
  %10 = fsub double %9, %4
  %11 = fsub double %8, %10
  %12 = fdiv double 1.000000e+00, %9
  %13 = fneg double %12
  %14 = tail call double @llvm.fma.f64(double %13, double %9, double 1.000000e+00)
  %15 = tail call double @llvm.fma.f64(double %13, double %11, double 0.000000e+00)
  %16 = fadd double %14, %15
  %17 = fdiv double %16, %9
  %18 = fadd double %12, %17
  %19 = fsub double %18, %12
  %20 = fsub double %17, %19
  %21 = fmul double %0, %0
  %22 = fneg double %21
  %23 = tail call double @llvm.fma.f64(double %0, double %0, double %22)
  %24 = tail call double @llvm.fma.f64(double %0, double 0.000000e+00, double %23)
  %25 = tail call double @llvm.fma.f64(double %0, double 0.000000e+00, double %24)
  %26 = fadd double %21, %25
  %27 = fsub double %26, %21
  %28 = fsub double %25, %27
  %29 = fneg double %26
  %30 = fneg double %28
  %31 = tail call fastcc double @looptree.maths.times_exp(double %18, double %20, double %29, double %30) nobuiltin
  br label %60

32:
  %33 = phi double [ %57, %32 ], [ 0.000000e+00, %1 ]
  %34 = phi double [ %55, %32 ], [ %0, %1 ]
  %35 = phi i32 [ %58, %32 ], [ 40, %1 ]
  %36 = sitofp i32 %35 to double
  %37 = fmul double %36, 5.000000e-01
  %38 = fdiv double %37, %34
  %39 = fneg double %38
  %40 = tail call double @llvm.fma.f64(double %39, double %34, double %37)
  %41 = tail call double @llvm.fma.f64(double %39, double %33, double 0.000000e+00)
  %42 = fadd double %40, %41
  %43 = fdiv double %42, %34
  %44 = fadd double %38, %43
  %45 = fsub double %44, %38
  %46 = fsub double %43, %45
  %47 = fadd double %44, %0
  %48 = fsub double %47, %0
  %49 = fsub double %47, %48
  %50 = fsub double %0, %49
  %51 = fsub double %44, %48
  %52 = fadd double %51, %50
  %53 = fadd double %52, 0.000000e+00
  %54 = fadd double %46, %53
  %55 = fadd double %47, %54
  %56 = fsub double %47, %55
  %57 = fadd double %54, %56
  %58 = add nsw i32 %35, -1
  %59 = icmp eq i32 %58, 0
  br i1 %59, label %3, label %32

60:
  %61 = phi double [ %31, %3 ], [ 0.000000e+00, %1 ]
  ret double %61
}

define double @looptree_erfc(double noundef %0) local_unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp ult double %2, 0x3C80000000000000
  br i1 %3, label %4, label %6

4:
  %5 = fsub double 1.000000e+00, %0
  br label %32

6:
  %7 = fcmp ult double %2, 3.500000e+00
  br i1 %7, label %16, label %8

8:
  %9 = fcmp ogt double %0, 0.000000e+00
  br i1 %9, label %10, label %12

10:
  %11 = tail call fastcc double @looptree.maths.error_tail(double noundef %0) nobuiltin
  br label %32

12:
  %13 = fneg double %0
  %14 = tail call fastcc double @looptree.maths.error_tail(double noundef %13) nobuiltin
  %15 = fsub double 2.000000e+00, %14
  br label %32

16:
  %17 = tail call fastcc { double, double } @looptree.maths.error_function(double noundef %2) nobuiltin
  %18 = extractvalue { double, double } %17, 0
  %19 = extractvalue { double, double } %17, 1
  %20 = fneg double %0
  %21 = tail call double @llvm.copysign.f64(double 1.000000e+00, double %20)
  %22 = fmul double %21, %18
  %23 = fmul double %21, %19
  %24 = fadd double %22, 1.000000e+00
  %25 = fadd double %24, -1.000000e+00
  %26 = fsub double %25, %24
  %27 = fadd double %26, 1.000000e+00
  %28 = fsub double %22, %25
  %29 = fadd double %28, %27
  %30 = fadd double %23, %29
  %31 = fadd double %24, %30
  br label %32

32:
  %33 = phi double [ %5, %4 ], [ %31, %16 ], [ %11, %10 ], [ %15, %12 ]
  ret double %33
}

define double @looptree_fmod(double noundef %0, double noundef %1) local_unnamed_addr nofree norecurse nosync nounwind memory(none) {
  %3 = tail call double @llvm.fabs.f64(double %0)
  %4 = tail call double @llvm.fabs.f64(double %1)
  %5 = fcmp one double %3, 0x7FF0000000000000
  %6 = fcmp one double %1, 0.000000e+00
  %7 = and i1 %5, %6
  br i1 %7, label %8, label %84

8:
  %9 = fcmp olt double %3, %4
  br i1 %9, label %84, label %10

10:
  %11 = fmul double %4, 0x4330000000000000
  %12 = fcmp olt double %3, %11
  br i1 %12, label %13, label %22

13:
  %14 = fdiv double %3, %4
  %15 = tail call double @llvm.trunc.f64(double %14)
  %16 = fneg double %15
  %17 = tail call double @llvm.fma.f64(double %16, double %4, double %3)
  %18 = fcmp olt double %17, 0.000000e+00
  %19 = fadd double %4, %17
  %20 = select i1 %18, double %19, double %17
  %21 = tail call double @llvm.copysign.f64(double %20, double %0)
  br label %84

22:
  %23 = bitcast double %3 to i64
  %24 = and i64 %23, 4503599627370495
  %25 = icmp ult i64 %23, 4503599627370496
  %26 = tail call range(i64 12, 65) i64 @llvm.ctlz.i64(i64 %24, i1 true)
  %27 = trunc nuw nsw i64 %26 to i32
  %28 = add nuw nsw i64 %26, 4294967285
  %29 = and i64 %28, 4294967295
  %30 = lshr i64 %23, 52
  %31 = trunc nuw nsw i64 %30 to i32
  %32 = add nsw i32 %31, -1075
  %33 = sub nuw nsw i32 -1063, %27
  %34 = select i1 %25, i32 %33, i32 %32
  %35 = select i1 %25, i64 %29, i64 0
  %36 = shl i64 %24, %35
  %37 = or i64 %36, 4503599627370496
  %38 = bitcast double %4 to i64
  %39 = and i64 %38, 4503599627370495
  %40 = icmp ult i64 %38, 4503599627370496
  %41 = tail call range(i64 12, 65) i64 @llvm.ctlz.i64(i64 %39, i1 true)
  %42 = trunc nuw nsw i64 %41 to i32
  %43 = add nuw nsw i64 %41, 4294967285
  %44 = and i64 %43, 4294967295
  %45 = lshr i64 %38, 52
  %46 = trunc nuw nsw i64 %45 to i32
  %47 = add nsw i32 %46, -1075
  %48 = sub nuw nsw i32 -1063, %42
  %49 = select i1 %40, i32 %48, i32 %47
  %50 = select i1 %40, i64 %44, i64 0
  %51 = shl i64 %39, %50
  %52 = or i64 %51, 4503599627370496
  %53 = icmp sgt i32 %34, %49
  br i1 %53, label %74, label %54

54:
  %55 = phi i64 [ %37, %22 ], [ %81, %74 ]
  %56 = uitofp i64 %55 to double
  %57 = tail call i32 @llvm.smin.i32(i32 %49, i32 2000)
  %58 = tail call i32 @llvm.smax.i32(i32 %57, i32 -2000)
  %59 = trunc nsw i32 %58 to i16
  %60 = sdiv i16 %59, 2
  %61 = sext i16 %60 to i32
  %62 = add nsw i32 %61, 1023
  %63 = zext nneg i32 %62 to i64
  %64 = shl nuw nsw i64 %63, 52
  %65 = bitcast i64 %64 to double
  %66 = fmul double %65, %56
  %67 = add nsw i32 %58, 1023
  %68 = sub nsw i32 %67, %61
  %69 = zext i32 %68 to i64
  %70 = shl i64 %69, 52
  %71 = bitcast i64 %70 to double
  %72 = fmul double %66, %71
  %73 = tail call double @llvm.copysign.f64(double %72, double %0)
  br label %84

74:
  %75 = phi i64 [ %81, %74 ], [ %37, %22 ]
  %76 = phi i32 [ %82, %74 ], [ %34, %22 ]
  %77 = sub nsw i32 %76, %49
  %78 = tail call i32 @llvm.smin.i32(i32 %77, i32 11)
  %79 = zext nneg i32 %78 to i64
  %80 = shl i64 %75, %79
  %81 = urem i64 %80, %52
  %82 = sub nsw i32 %76, %78
  %83 = icmp sgt i32 %82, %49
  br i1 %83, label %74, label %54

84:
  %85 = phi double [ %21, %13 ], [ %73, %54 ], [ 0x7FF8000000000000, %2 ], [ %0, %8 ]
  ret double %85
}

declare double @llvm.trunc.f64(double) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare double @llvm.fma.f64(double, double, double) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

define internal fastcc { double, double } @looptree.maths.series(double %0, double %1, double %2, double %3, double noundef %4, double noundef %5, double noundef %6) unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %8 = tail call double @llvm.fabs.f64(double %0)
  %9 = fmul double %8, 0x3A50000000000000
  %10 = fcmp ogt double %8, %9
  br i1 %10, label %16, label %11

11:
  %12 = phi double [ %0, %7 ], [ %52, %16 ]
  %13 = phi double [ %1, %7 ], [ %54, %16 ]
  %14 = insertvalue { double, double } poison, double %12, 0
  %15 = insertvalue { double, double } %14, double %13, 1
  ret { double, double } %15

16:
  %17 = phi double [ %54, %16 ], [ %1, %7 ]
  %18 = phi double [ %52, %16 ], [ %0, %7 ]
  %19 = phi double [ %43, %16 ], [ %1, %7 ]
  %20 = phi double [ %41, %16 ], [ %0, %7 ]
  %21 = phi double [ %55, %16 ], [ 1.000000e+00, %7 ]
  %22 = fmul double %20, %2
  %23 = fneg double %22
  %24 = tail call double @llvm.fma.f64(double %20, double %2, double %23)
  %25 = tail call double @llvm.fma.f64(double %19, double %2, double %24)
  %26 = tail call double @llvm.fma.f64(double %20, double %3, double %25)
  %27 = fadd double %22, %26
  %28 = fsub double %27, %22
  %29 = fsub double %26, %28
  %30 = fmul double %21, %4
  %31 = fadd double %30, %5
  %32 = fmul double %21, %6
  %33 = fadd double %32, 1.000000e+00
  %34 = fmul double %31, %33
  %35 = fdiv double %27, %34
  %36 = fneg double %35
  %37 = tail call double @llvm.fma.f64(double %36, double %34, double %27)
  %38 = tail call double @llvm.fma.f64(double %36, double 0.000000e+00, double %29)
  %39 = fadd double %37, %38
  %40 = fdiv double %39, %34
  %41 = fadd double %35, %40
  %42 = fsub double %41, %35
  %43 = fsub double %40, %42
  %44 = fadd double %18, %41
  %45 = fsub double %44, %18
  %46 = fsub double %44, %45
  %47 = fsub double %18, %46
  %48 = fsub double %41, %45
  %49 = fadd double %48, %47
  %50 = fadd double %17, %49
  %51 = fadd double %43, %50
  %52 = fadd double %44, %51
  %53 = fsub double %52, %44
  %54 = fsub double %51, %53
  %55 = fadd double %21, 1.000000e+00
  %56 = tail call double @llvm.fabs.f64(double %41)
  %57 = tail call double @llvm.fabs.f64(double %52)
  %58 = fmul double %57, 0x3A50000000000000
  %59 = fcmp ogt double %56, %58
  br i1 %59, label %16, label %11
}

declare double @llvm.sqrt.f64(double) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

define internal fastcc { double, double } @looptree.maths.odd_series(double %0, double %1, double noundef %2) unnamed_addr nofree noinline norecurse nosync nounwind memory(none) {
  %4 = fmul double %0, %0
  %5 = fneg double %4
  %6 = tail call double @llvm.fma.f64(double %0, double %0, double %5)
  %7 = tail call double @llvm.fma.f64(double %1, double %0, double %6)
  %8 = tail call double @llvm.fma.f64(double %0, double %1, double %7)
  %9 = fadd double %4, %8
  %10 = fsub double %9, %4
  %11 = fsub double %8, %10
  %12 = fmul double %9, %2
  %13 = fmul double %11, %2
  %14 = tail call double @llvm.fabs.f64(double %0)
  %15 = fmul double %14, 0x3A50000000000000
  %16 = fcmp ogt double %14, %15
  br i1 %16, label %22, label %17

17:
  %18 = phi double [ %0, %3 ], [ %53, %22 ]
  %19 = phi double [ %1, %3 ], [ %55, %22 ]
  %20 = insertvalue { double, double } poison, double %18, 0
  %21 = insertvalue { double, double } %20, double %19, 1
  ret { double, double } %21

22:
  %23 = phi double [ %55, %22 ], [ %1, %3 ]
  %24 = phi double [ %53, %22 ], [ %0, %3 ]
  %25 = phi double [ %35, %22 ], [ %1, %3 ]
  %26 = phi double [ %33, %22 ], [ %0, %3 ]
  %27 = phi double [ %56, %22 ], [ 3.000000e+00, %3 ]
  %28 = fmul double %12, %26
  %29 = fneg double %28
  %30 = tail call double @llvm.fma.f64(double %26, double %12, double %29)
  %31 = tail call double @llvm.fma.f64(double %25, double %12, double %30)
  %32 = tail call double @llvm.fma.f64(double %26, double %13, double %31)
  %33 = fadd double %28, %32
  %34 = fsub double %33, %28
  %35 = fsub double %32, %34
  %36 = fdiv double %33, %27
  %37 = fneg double %36
  %38 = tail call double @llvm.fma.f64(double %37, double %27, double %33)
  %39 = tail call double @llvm.fma.f64(double %37, double 0.000000e+00, double %35)
  %40 = fadd double %38, %39
  %41 = fdiv double %40, %27
  %42 = fadd double %36, %41
  %43 = fsub double %42, %36
  %44 = fsub double %41, %43
  %45 = fadd double %24, %42
  %46 = fsub double %45, %24
  %47 = fsub double %45, %46
  %48 = fsub double %24, %47
  %49 = fsub double %42, %46
  %50 = fadd double %49, %48
  %51 = fadd double %23, %50
  %52 = fadd double %44, %51
  %53 = fadd double %45, %52
  %54 = fsub double %53, %45
  %55 = fsub double %52, %54
  %56 = fadd double %27, 2.000000e+00
  %57 = tail call double @llvm.fabs.f64(double %33)
  %58 = tail call double @llvm.fabs.f64(double %53)
  %59 = fmul double %58, 0x3A50000000000000
  %60 = fcmp ogt double %57, %59
  br i1 %60, label %22, label %17
}

declare i64 @llvm.ctlz.i64(i64, i1 immarg) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare i1 @llvm.is.fpclass.f64(double, i32 immarg) nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare i64 @llvm.fshl.i64(i64, i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare i32 @llvm.smin.i32(i32, i32) nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare i32 @llvm.smax.i32(i32, i32) nocallback nofree nosync nounwind speculatable willreturn memory(none)
