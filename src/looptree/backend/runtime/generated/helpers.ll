; Exports: looptree_truncdfhf2 looptree_truncsfhf2 looptree_truncdfbf2 looptree_truncsfbf2 looptree_extendhfsf2 looptree_extendhfdf2 looptree_udivti3 looptree_divti3 looptree_umodti3 looptree_modti3 looptree_floatuntidf looptree_floatuntisf looptree_floattidf looptree_floattisf looptree_floattihf looptree_floatuntihf looptree_fixdfti looptree_fixunsdfti looptree_fixsfti looptree_fixunssfti looptree_fixhfti looptree_fixunshfti
; Made from helpers.c by tools/generate_runtime.py.

define half @looptree_truncdfhf2(double noundef %0) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  %2 = bitcast double %0 to i64
  %3 = and i64 %2, 4503599627370495
  %4 = lshr i64 %2, 52
  %5 = trunc nuw nsw i64 %4 to i32
  %6 = and i32 %5, 2047
  %7 = sub nsw i32 1009, %6
  %8 = tail call i32 @llvm.smax.i32(i32 %7, i32 0)
  %9 = add nuw nsw i32 %8, 42
  %10 = fcmp uno double %0, 0.000000e+00
  br i1 %10, label %11, label %14

11:
  %12 = lshr i64 %3, 42
  %13 = or i64 %12, 32256
  br label %34

14:
  %15 = icmp ugt i32 %6, 987
  br i1 %15, label %16, label %34

16:
  %17 = or disjoint i64 %3, 4503599627370496
  %18 = add nuw nsw i32 %8, 41
  %19 = zext nneg i32 %18 to i64
  %20 = shl nuw nsw i64 1, %19
  %21 = zext nneg i32 %9 to i64
  %22 = lshr i64 %17, %21
  %23 = and i64 %22, 1
  %24 = add nuw nsw i64 %3, 4503599627370495
  %25 = add nuw nsw i64 %24, %20
  %26 = add nuw nsw i64 %25, %23
  %27 = lshr i64 %26, %21
  %28 = tail call i32 @llvm.umax.i32(i32 %6, i32 1009)
  %29 = add nsw i32 %28, -1009
  %30 = zext nneg i32 %29 to i64
  %31 = shl nuw nsw i64 %30, 10
  %32 = add nuw nsw i64 %27, %31
  %33 = tail call i64 @llvm.umin.i64(i64 %32, i64 31744)
  br label %34

34:
  %35 = phi i64 [ %13, %11 ], [ %33, %16 ], [ 0, %14 ]
  %36 = lshr i64 %2, 48
  %37 = and i64 %36, 32768
  %38 = or i64 %35, %37
  %39 = trunc nuw i64 %38 to i16
  %40 = bitcast i16 %39 to half
  ret half %40
}

define half @looptree_truncsfhf2(float noundef %0) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  %2 = fpext float %0 to double
  %3 = bitcast double %2 to i64
  %4 = and i64 %3, 4503599627370495
  %5 = lshr i64 %3, 52
  %6 = trunc nuw nsw i64 %5 to i32
  %7 = and i32 %6, 2047
  %8 = sub nsw i32 1009, %7
  %9 = tail call i32 @llvm.smax.i32(i32 %8, i32 0)
  %10 = add nuw nsw i32 %9, 42
  %11 = fcmp uno float %0, 0.000000e+00
  br i1 %11, label %12, label %15

12:
  %13 = lshr i64 %4, 42
  %14 = or i64 %13, 32256
  br label %35

15:
  %16 = icmp ugt i32 %7, 987
  br i1 %16, label %17, label %35

17:
  %18 = or disjoint i64 %4, 4503599627370496
  %19 = add nuw nsw i32 %9, 41
  %20 = zext nneg i32 %19 to i64
  %21 = shl nuw nsw i64 1, %20
  %22 = zext nneg i32 %10 to i64
  %23 = lshr i64 %18, %22
  %24 = and i64 %23, 1
  %25 = add nuw nsw i64 %4, 4503599627370495
  %26 = add nuw nsw i64 %25, %21
  %27 = add nuw nsw i64 %26, %24
  %28 = lshr i64 %27, %22
  %29 = tail call i32 @llvm.umax.i32(i32 %7, i32 1009)
  %30 = add nsw i32 %29, -1009
  %31 = zext nneg i32 %30 to i64
  %32 = shl nuw nsw i64 %31, 10
  %33 = add nuw nsw i64 %28, %32
  %34 = tail call i64 @llvm.umin.i64(i64 %33, i64 31744)
  br label %35

35:
  %36 = phi i64 [ %14, %12 ], [ %34, %17 ], [ 0, %15 ]
  %37 = lshr i64 %3, 48
  %38 = and i64 %37, 32768
  %39 = or i64 %36, %38
  %40 = trunc nuw i64 %39 to i16
  %41 = bitcast i16 %40 to half
  ret half %41
}

define half @looptree_truncdfbf2(double noundef %0) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  %2 = bitcast double %0 to i64
  %3 = and i64 %2, 4503599627370495
  %4 = lshr i64 %2, 52
  %5 = trunc nuw nsw i64 %4 to i32
  %6 = and i32 %5, 2047
  %7 = sub nsw i32 897, %6
  %8 = tail call i32 @llvm.smax.i32(i32 %7, i32 0)
  %9 = add nuw nsw i32 %8, 45
  %10 = fcmp uno double %0, 0.000000e+00
  br i1 %10, label %11, label %14

11:
  %12 = lshr i64 %3, 45
  %13 = or i64 %12, 32704
  br label %34

14:
  %15 = icmp ugt i32 %6, 878
  br i1 %15, label %16, label %34

16:
  %17 = or disjoint i64 %3, 4503599627370496
  %18 = add nuw nsw i32 %8, 44
  %19 = zext nneg i32 %18 to i64
  %20 = shl nuw nsw i64 1, %19
  %21 = zext nneg i32 %9 to i64
  %22 = lshr i64 %17, %21
  %23 = and i64 %22, 1
  %24 = add nuw nsw i64 %3, 4503599627370495
  %25 = add nuw nsw i64 %24, %20
  %26 = add nuw nsw i64 %25, %23
  %27 = lshr i64 %26, %21
  %28 = tail call i32 @llvm.umax.i32(i32 %6, i32 897)
  %29 = add nsw i32 %28, -897
  %30 = zext nneg i32 %29 to i64
  %31 = shl nuw nsw i64 %30, 7
  %32 = add nuw nsw i64 %27, %31
  %33 = tail call i64 @llvm.umin.i64(i64 %32, i64 32640)
  br label %34

34:
  %35 = phi i64 [ %13, %11 ], [ %33, %16 ], [ 0, %14 ]
  %36 = lshr i64 %2, 48
  %37 = and i64 %36, 32768
  %38 = or i64 %35, %37
  %39 = trunc nuw i64 %38 to i16
  %40 = bitcast i16 %39 to half
  ret half %40
}

define half @looptree_truncsfbf2(float noundef %0) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  %2 = bitcast float %0 to i32
  %3 = fcmp uno float %0, 0.000000e+00
  br i1 %3, label %4, label %7

4:
  %5 = lshr i32 %2, 16
  %6 = or i32 %5, 64
  br label %13

7:
  %8 = add i32 %2, 32767
  %9 = lshr i32 %2, 16
  %10 = and i32 %9, 1
  %11 = add i32 %8, %10
  %12 = lshr i32 %11, 16
  br label %13

13:
  %14 = phi i32 [ %6, %4 ], [ %12, %7 ]
  %15 = trunc nuw i32 %14 to i16
  %16 = bitcast i16 %15 to half
  ret half %16
}

define float @looptree_extendhfsf2(half noundef %0) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  %2 = tail call half @llvm.fabs.f16(half %0)
  %3 = bitcast half %2 to i16
  %4 = zext nneg i16 %3 to i32
  %5 = shl nuw nsw i32 %4, 13
  %6 = icmp ult i16 %3, 31744
  %7 = select i1 %6, i32 939524096, i32 1879048192
  %8 = add nuw nsw i32 %5, %7
  %9 = icmp ult i16 %3, 1024
  %10 = uitofp nneg i16 %3 to float
  %11 = fmul float %10, 0x3E70000000000000
  %12 = bitcast float %11 to i32
  %13 = select i1 %9, i32 %12, i32 %8
  %14 = bitcast half %0 to i16
  %15 = sext i16 %14 to i32
  %16 = and i32 %15, -2147483648
  %17 = or disjoint i32 %13, %16
  %18 = bitcast i32 %17 to float
  ret float %18
}

define double @looptree_extendhfdf2(half noundef %0) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  %2 = tail call half @llvm.fabs.f16(half %0)
  %3 = bitcast half %2 to i16
  %4 = zext nneg i16 %3 to i32
  %5 = shl nuw nsw i32 %4, 13
  %6 = icmp ult i16 %3, 31744
  %7 = select i1 %6, i32 939524096, i32 1879048192
  %8 = add nuw nsw i32 %5, %7
  %9 = icmp ult i16 %3, 1024
  %10 = uitofp nneg i16 %3 to float
  %11 = fmul float %10, 0x3E70000000000000
  %12 = bitcast float %11 to i32
  %13 = select i1 %9, i32 %12, i32 %8
  %14 = bitcast half %0 to i16
  %15 = sext i16 %14 to i32
  %16 = and i32 %15, -2147483648
  %17 = or disjoint i32 %13, %16
  %18 = bitcast i32 %17 to float
  %19 = fpext float %18 to double
  ret double %19
}

define { i64, i64 } @looptree_udivti3(i64 noundef %0, i64 noundef %1, i64 noundef %2, i64 noundef %3) local_unnamed_addr nofree norecurse nosync nounwind memory(none) {
  %5 = zext i64 %1 to i128
  %6 = zext i64 %3 to i128
  %7 = shl nuw i128 %6, 64
  %8 = zext i64 %2 to i128
  %9 = or disjoint i128 %7, %8
  %10 = or i128 %6, %5
  %11 = icmp eq i128 %10, 0
  br i1 %11, label %12, label %14

12:
  %13 = udiv i64 %0, %2
  br label %64

14:
  %15 = zext i64 %0 to i128
  %16 = shl nuw i128 %5, 64
  %17 = or disjoint i128 %16, %15
  %18 = icmp eq i64 %1, 0
  br i1 %18, label %23, label %19

19:
  %20 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %1, i1 true)
  %21 = trunc nuw nsw i64 %20 to i32
  %22 = sub nuw nsw i32 128, %21
  br label %29

23:
  %24 = icmp eq i64 %0, 0
  %25 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %0, i1 true)
  %26 = trunc nuw nsw i64 %25 to i32
  %27 = sub nuw nsw i32 64, %26
  %28 = select i1 %24, i32 0, i32 %27
  br label %29

29:
  %30 = phi i32 [ %22, %19 ], [ %28, %23 ]
  %31 = icmp eq i64 %3, 0
  br i1 %31, label %36, label %32

32:
  %33 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %3, i1 true)
  %34 = trunc nuw nsw i64 %33 to i32
  %35 = or disjoint i32 %34, -128
  br label %42

36:
  %37 = icmp eq i64 %2, 0
  %38 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %2, i1 true)
  %39 = trunc nuw nsw i64 %38 to i32
  %40 = or disjoint i32 %39, -64
  %41 = select i1 %37, i32 0, i32 %40
  br label %42

42:
  %43 = phi i32 [ %35, %32 ], [ %41, %36 ]
  %44 = add nsw i32 %43, %30
  %45 = icmp sgt i32 %44, -1
  br i1 %45, label %50, label %64

46:
  %47 = lshr i128 %57, 64
  %48 = trunc nuw i128 %47 to i64
  %49 = trunc i128 %59 to i64
  br label %64

50:
  %51 = phi i128 [ %61, %50 ], [ %17, %42 ]
  %52 = phi i128 [ %59, %50 ], [ 0, %42 ]
  %53 = phi i32 [ %62, %50 ], [ %44, %42 ]
  %54 = zext nneg i32 %53 to i128
  %55 = shl i128 %9, %54
  %56 = icmp uge i128 %51, %55
  %57 = shl i128 %52, 1
  %58 = zext i1 %56 to i128
  %59 = or disjoint i128 %57, %58
  %60 = select i1 %56, i128 %55, i128 0
  %61 = sub i128 %51, %60
  %62 = add nsw i32 %53, -1
  %63 = icmp eq i32 %53, 0
  br i1 %63, label %46, label %50

64:
  %65 = phi i64 [ %13, %12 ], [ 0, %42 ], [ %49, %46 ]
  %66 = phi i64 [ 0, %12 ], [ 0, %42 ], [ %48, %46 ]
  %67 = insertvalue { i64, i64 } poison, i64 %65, 0
  %68 = insertvalue { i64, i64 } %67, i64 %66, 1
  ret { i64, i64 } %68
}

define { i64, i64 } @looptree_divti3(i64 noundef %0, i64 noundef %1, i64 noundef %2, i64 noundef %3) local_unnamed_addr nofree norecurse nosync nounwind memory(none) {
  %5 = zext i64 %1 to i128
  %6 = shl nuw i128 %5, 64
  %7 = zext i64 %0 to i128
  %8 = or disjoint i128 %6, %7
  %9 = icmp slt i128 %6, 0
  %10 = sub i128 0, %8
  %11 = select i1 %9, i128 %10, i128 %8
  %12 = trunc i128 %11 to i64
  %13 = lshr i128 %11, 64
  %14 = trunc nuw i128 %13 to i64
  %15 = zext i64 %3 to i128
  %16 = shl nuw i128 %15, 64
  %17 = zext i64 %2 to i128
  %18 = or disjoint i128 %16, %17
  %19 = icmp slt i128 %16, 0
  %20 = sub i128 0, %18
  %21 = select i1 %19, i128 %20, i128 %18
  %22 = trunc i128 %21 to i64
  %23 = lshr i128 %21, 64
  %24 = trunc nuw i128 %23 to i64
  %25 = or i128 %23, %13
  %26 = icmp eq i128 %25, 0
  br i1 %26, label %27, label %29

27:
  %28 = udiv i64 %12, %22
  br label %76

29:
  %30 = icmp eq i64 %14, 0
  br i1 %30, label %35, label %31

31:
  %32 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %14, i1 true)
  %33 = trunc nuw nsw i64 %32 to i32
  %34 = sub nuw nsw i32 128, %33
  br label %41

35:
  %36 = icmp eq i64 %12, 0
  %37 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %12, i1 true)
  %38 = trunc nuw nsw i64 %37 to i32
  %39 = sub nuw nsw i32 64, %38
  %40 = select i1 %36, i32 0, i32 %39
  br label %41

41:
  %42 = phi i32 [ %34, %31 ], [ %40, %35 ]
  %43 = icmp eq i64 %24, 0
  br i1 %43, label %48, label %44

44:
  %45 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %24, i1 true)
  %46 = trunc nuw nsw i64 %45 to i32
  %47 = or disjoint i32 %46, -128
  br label %54

48:
  %49 = icmp eq i64 %22, 0
  %50 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %22, i1 true)
  %51 = trunc nuw nsw i64 %50 to i32
  %52 = or disjoint i32 %51, -64
  %53 = select i1 %49, i32 0, i32 %52
  br label %54

54:
  %55 = phi i32 [ %47, %44 ], [ %53, %48 ]
  %56 = add nsw i32 %55, %42
  %57 = icmp sgt i32 %56, -1
  br i1 %57, label %62, label %76

58:
  %59 = lshr i128 %69, 64
  %60 = trunc nuw i128 %59 to i64
  %61 = trunc i128 %71 to i64
  br label %76

62:
  %63 = phi i128 [ %73, %62 ], [ %11, %54 ]
  %64 = phi i128 [ %71, %62 ], [ 0, %54 ]
  %65 = phi i32 [ %74, %62 ], [ %56, %54 ]
  %66 = zext nneg i32 %65 to i128
  %67 = shl i128 %21, %66
  %68 = icmp uge i128 %63, %67
  %69 = shl i128 %64, 1
  %70 = zext i1 %68 to i128
  %71 = or disjoint i128 %69, %70
  %72 = select i1 %68, i128 %67, i128 0
  %73 = sub i128 %63, %72
  %74 = add nsw i32 %65, -1
  %75 = icmp eq i32 %65, 0
  br i1 %75, label %58, label %62

76:
  %77 = phi i64 [ %28, %27 ], [ 0, %54 ], [ %61, %58 ]
  %78 = phi i64 [ 0, %27 ], [ 0, %54 ], [ %60, %58 ]
  %79 = zext i64 %78 to i128
  %80 = shl nuw i128 %79, 64
  %81 = zext i64 %77 to i128
  %82 = or disjoint i128 %80, %81
  %83 = xor i64 %3, %1
  %84 = sub i128 0, %82
  %85 = icmp slt i64 %83, 0
  %86 = select i1 %85, i128 %84, i128 %82
  %87 = trunc i128 %86 to i64
  %88 = lshr i128 %86, 64
  %89 = trunc nuw i128 %88 to i64
  %90 = insertvalue { i64, i64 } poison, i64 %87, 0
  %91 = insertvalue { i64, i64 } %90, i64 %89, 1
  ret { i64, i64 } %91
}

define { i64, i64 } @looptree_umodti3(i64 noundef %0, i64 noundef %1, i64 noundef %2, i64 noundef %3) local_unnamed_addr nofree norecurse nosync nounwind memory(none) {
  %5 = zext i64 %1 to i128
  %6 = shl nuw i128 %5, 64
  %7 = zext i64 %0 to i128
  %8 = or disjoint i128 %6, %7
  %9 = zext i64 %3 to i128
  %10 = shl nuw i128 %9, 64
  %11 = zext i64 %2 to i128
  %12 = or disjoint i128 %10, %11
  %13 = or i128 %9, %5
  %14 = icmp eq i128 %13, 0
  br i1 %14, label %15, label %17

15:
  %16 = udiv i64 %0, %2
  br label %64

17:
  %18 = icmp eq i64 %1, 0
  br i1 %18, label %23, label %19

19:
  %20 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %1, i1 true)
  %21 = trunc nuw nsw i64 %20 to i32
  %22 = sub nuw nsw i32 128, %21
  br label %29

23:
  %24 = icmp eq i64 %0, 0
  %25 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %0, i1 true)
  %26 = trunc nuw nsw i64 %25 to i32
  %27 = sub nuw nsw i32 64, %26
  %28 = select i1 %24, i32 0, i32 %27
  br label %29

29:
  %30 = phi i32 [ %22, %19 ], [ %28, %23 ]
  %31 = icmp eq i64 %3, 0
  br i1 %31, label %36, label %32

32:
  %33 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %3, i1 true)
  %34 = trunc nuw nsw i64 %33 to i32
  %35 = or disjoint i32 %34, -128
  br label %42

36:
  %37 = icmp eq i64 %2, 0
  %38 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %2, i1 true)
  %39 = trunc nuw nsw i64 %38 to i32
  %40 = or disjoint i32 %39, -64
  %41 = select i1 %37, i32 0, i32 %40
  br label %42

42:
  %43 = phi i32 [ %35, %32 ], [ %41, %36 ]
  %44 = add nsw i32 %43, %30
  %45 = icmp sgt i32 %44, -1
  br i1 %45, label %50, label %64

46:
  %47 = lshr i128 %57, 64
  %48 = trunc nuw i128 %47 to i64
  %49 = trunc i128 %59 to i64
  br label %64

50:
  %51 = phi i128 [ %61, %50 ], [ %8, %42 ]
  %52 = phi i128 [ %59, %50 ], [ 0, %42 ]
  %53 = phi i32 [ %62, %50 ], [ %44, %42 ]
  %54 = zext nneg i32 %53 to i128
  %55 = shl i128 %12, %54
  %56 = icmp uge i128 %51, %55
  %57 = shl i128 %52, 1
  %58 = zext i1 %56 to i128
  %59 = or disjoint i128 %57, %58
  %60 = select i1 %56, i128 %55, i128 0
  %61 = sub i128 %51, %60
  %62 = add nsw i32 %53, -1
  %63 = icmp eq i32 %53, 0
  br i1 %63, label %46, label %50

64:
  %65 = phi i64 [ %16, %15 ], [ 0, %42 ], [ %49, %46 ]
  %66 = phi i64 [ 0, %15 ], [ 0, %42 ], [ %48, %46 ]
  %67 = zext i64 %66 to i128
  %68 = shl nuw i128 %67, 64
  %69 = zext i64 %65 to i128
  %70 = or disjoint i128 %68, %69
  %71 = mul i128 %70, %12
  %72 = sub i128 %8, %71
  %73 = trunc i128 %72 to i64
  %74 = lshr i128 %72, 64
  %75 = trunc nuw i128 %74 to i64
  %76 = insertvalue { i64, i64 } poison, i64 %73, 0
  %77 = insertvalue { i64, i64 } %76, i64 %75, 1
  ret { i64, i64 } %77
}

define { i64, i64 } @looptree_modti3(i64 noundef %0, i64 noundef %1, i64 noundef %2, i64 noundef %3) local_unnamed_addr nofree norecurse nosync nounwind memory(none) {
  %5 = zext i64 %1 to i128
  %6 = shl nuw i128 %5, 64
  %7 = zext i64 %0 to i128
  %8 = or disjoint i128 %6, %7
  %9 = sub i64 0, %3
  %10 = zext i64 %9 to i128
  %11 = shl nuw i128 %10, 64
  %12 = zext i64 %2 to i128
  %13 = sub i128 %11, %12
  %14 = tail call { i64, i64 } @looptree_divti3(i64 noundef %0, i64 noundef %1, i64 noundef %2, i64 noundef %3) nobuiltin
  %15 = extractvalue { i64, i64 } %14, 0
  %16 = extractvalue { i64, i64 } %14, 1
  %17 = zext i64 %16 to i128
  %18 = shl nuw i128 %17, 64
  %19 = zext i64 %15 to i128
  %20 = or disjoint i128 %18, %19
  %21 = mul i128 %13, %20
  %22 = add i128 %8, %21
  %23 = trunc i128 %22 to i64
  %24 = lshr i128 %22, 64
  %25 = trunc nuw i128 %24 to i64
  %26 = insertvalue { i64, i64 } poison, i64 %23, 0
  %27 = insertvalue { i64, i64 } %26, i64 %25, 1
  ret { i64, i64 } %27
}

define double @looptree_floatuntidf(i64 noundef %0, i64 noundef %1) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  %3 = icmp eq i64 %1, 0
  %4 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %1, i1 true)
  %5 = trunc nuw nsw i64 %4 to i32
  %6 = sub nuw nsw i32 64, %5
  %7 = select i1 %3, i32 0, i32 %6
  %8 = zext i64 %1 to i128
  %9 = shl nuw i128 %8, 64
  %10 = zext i64 %0 to i128
  %11 = or disjoint i128 %9, %10
  %12 = zext nneg i32 %7 to i128
  %13 = lshr i128 %11, %12
  %14 = shl i128 %13, %12
  %15 = icmp ne i128 %14, %11
  %16 = zext i1 %15 to i128
  %17 = or i128 %13, %16
  %18 = trunc i128 %17 to i64
  %19 = uitofp i64 %18 to double
  %20 = add nuw nsw i32 %7, 1023
  %21 = zext nneg i32 %20 to i64
  %22 = shl nuw nsw i64 %21, 52
  %23 = bitcast i64 %22 to double
  %24 = fmul double %23, %19
  ret double %24
}

define float @looptree_floatuntisf(i64 noundef %0, i64 noundef %1) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  %3 = icmp eq i64 %1, 0
  %4 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %1, i1 true)
  %5 = trunc nuw nsw i64 %4 to i32
  %6 = sub nuw nsw i32 64, %5
  %7 = select i1 %3, i32 0, i32 %6
  %8 = zext i64 %1 to i128
  %9 = shl nuw i128 %8, 64
  %10 = zext i64 %0 to i128
  %11 = or disjoint i128 %9, %10
  %12 = zext nneg i32 %7 to i128
  %13 = lshr i128 %11, %12
  %14 = shl i128 %13, %12
  %15 = icmp ne i128 %14, %11
  %16 = zext i1 %15 to i128
  %17 = or i128 %13, %16
  %18 = trunc i128 %17 to i64
  %19 = uitofp i64 %18 to float
  %20 = shl nuw nsw i32 %7, 23
  %21 = add nuw nsw i32 %20, 1065353216
  %22 = bitcast i32 %21 to float
  %23 = fmul float %22, %19
  ret float %23
}

define double @looptree_floattidf(i64 noundef %0, i64 noundef %1) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  %3 = zext i64 %1 to i128
  %4 = shl nuw i128 %3, 64
  %5 = zext i64 %0 to i128
  %6 = or disjoint i128 %4, %5
  %7 = icmp slt i128 %4, 0
  %8 = sub i128 0, %6
  %9 = select i1 %7, i128 %8, i128 %6
  %10 = lshr i128 %9, 64
  %11 = trunc nuw i128 %10 to i64
  %12 = icmp eq i64 %11, 0
  %13 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %11, i1 true)
  %14 = trunc nuw nsw i64 %13 to i32
  %15 = sub nuw nsw i32 64, %14
  %16 = select i1 %12, i32 0, i32 %15
  %17 = zext nneg i32 %16 to i128
  %18 = lshr i128 %9, %17
  %19 = shl i128 %18, %17
  %20 = icmp ne i128 %19, %9
  %21 = zext i1 %20 to i128
  %22 = or i128 %18, %21
  %23 = trunc i128 %22 to i64
  %24 = uitofp i64 %23 to double
  %25 = add nuw nsw i32 %16, 1023
  %26 = zext nneg i32 %25 to i64
  %27 = shl nuw nsw i64 %26, 52
  %28 = bitcast i64 %27 to double
  %29 = fmul double %28, %24
  %30 = fneg double %29
  %31 = icmp slt i64 %1, 0
  %32 = select i1 %31, double %30, double %29
  ret double %32
}

define float @looptree_floattisf(i64 noundef %0, i64 noundef %1) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  %3 = zext i64 %1 to i128
  %4 = shl nuw i128 %3, 64
  %5 = zext i64 %0 to i128
  %6 = or disjoint i128 %4, %5
  %7 = icmp slt i128 %4, 0
  %8 = sub i128 0, %6
  %9 = select i1 %7, i128 %8, i128 %6
  %10 = lshr i128 %9, 64
  %11 = trunc nuw i128 %10 to i64
  %12 = icmp eq i64 %11, 0
  %13 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %11, i1 true)
  %14 = trunc nuw nsw i64 %13 to i32
  %15 = sub nuw nsw i32 64, %14
  %16 = select i1 %12, i32 0, i32 %15
  %17 = zext nneg i32 %16 to i128
  %18 = lshr i128 %9, %17
  %19 = shl i128 %18, %17
  %20 = icmp ne i128 %19, %9
  %21 = zext i1 %20 to i128
  %22 = or i128 %18, %21
  %23 = trunc i128 %22 to i64
  %24 = uitofp i64 %23 to float
  %25 = shl nuw nsw i32 %16, 23
  %26 = add nuw nsw i32 %25, 1065353216
  %27 = bitcast i32 %26 to float
  %28 = fmul float %27, %24
  %29 = fneg float %28
  %30 = icmp slt i64 %1, 0
  %31 = select i1 %30, float %29, float %28
  ret float %31
}

define half @looptree_floattihf(i64 noundef %0, i64 noundef %1) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  %3 = zext i64 %1 to i128
  %4 = shl nuw i128 %3, 64
  %5 = zext i64 %0 to i128
  %6 = or disjoint i128 %4, %5
  %7 = icmp slt i128 %4, 0
  %8 = sub i128 0, %6
  %9 = select i1 %7, i128 %8, i128 %6
  %10 = lshr i128 %9, 64
  %11 = trunc nuw i128 %10 to i64
  %12 = icmp eq i64 %11, 0
  %13 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %11, i1 true)
  %14 = trunc nuw nsw i64 %13 to i32
  %15 = sub nuw nsw i32 64, %14
  %16 = select i1 %12, i32 0, i32 %15
  %17 = zext nneg i32 %16 to i128
  %18 = lshr i128 %9, %17
  %19 = shl i128 %18, %17
  %20 = icmp ne i128 %19, %9
  %21 = zext i1 %20 to i128
  %22 = or i128 %18, %21
  %23 = trunc i128 %22 to i64
  %24 = uitofp i64 %23 to double
  %25 = add nuw nsw i32 %16, 1023
  %26 = zext nneg i32 %25 to i64
  %27 = shl nuw nsw i64 %26, 52
  %28 = bitcast i64 %27 to double
  %29 = fmul double %28, %24
  %30 = fneg double %29
  %31 = icmp slt i64 %1, 0
  %32 = select i1 %31, double %30, double %29
  %33 = bitcast double %32 to i64
  %34 = and i64 %33, 4503599627370495
  %35 = lshr i64 %33, 52
  %36 = trunc nuw nsw i64 %35 to i32
  %37 = and i32 %36, 2047
  %38 = sub nsw i32 1009, %37
  %39 = tail call i32 @llvm.smax.i32(i32 %38, i32 0)
  %40 = add nuw nsw i32 %39, 42
  %41 = fcmp uno double %32, 0.000000e+00
  br i1 %41, label %42, label %45

42:
  %43 = lshr i64 %34, 42
  %44 = or i64 %43, 32256
  br label %65

45:
  %46 = icmp ugt i32 %37, 987
  br i1 %46, label %47, label %65

47:
  %48 = or disjoint i64 %34, 4503599627370496
  %49 = add nuw nsw i32 %39, 41
  %50 = zext nneg i32 %49 to i64
  %51 = shl nuw nsw i64 1, %50
  %52 = zext nneg i32 %40 to i64
  %53 = lshr i64 %48, %52
  %54 = and i64 %53, 1
  %55 = add nuw nsw i64 %34, 4503599627370495
  %56 = add nuw nsw i64 %55, %51
  %57 = add nuw nsw i64 %56, %54
  %58 = lshr i64 %57, %52
  %59 = tail call i32 @llvm.umax.i32(i32 %37, i32 1009)
  %60 = add nsw i32 %59, -1009
  %61 = zext nneg i32 %60 to i64
  %62 = shl nuw nsw i64 %61, 10
  %63 = add nuw nsw i64 %58, %62
  %64 = tail call i64 @llvm.umin.i64(i64 %63, i64 31744)
  br label %65

65:
  %66 = phi i64 [ %44, %42 ], [ %64, %47 ], [ 0, %45 ]
  %67 = lshr i64 %33, 48
  %68 = and i64 %67, 32768
  %69 = or i64 %66, %68
  %70 = trunc nuw i64 %69 to i16
  %71 = bitcast i16 %70 to half
  ret half %71
}

define half @looptree_floatuntihf(i64 noundef %0, i64 noundef %1) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  %3 = icmp eq i64 %1, 0
  %4 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %1, i1 true)
  %5 = trunc nuw nsw i64 %4 to i32
  %6 = sub nuw nsw i32 64, %5
  %7 = select i1 %3, i32 0, i32 %6
  %8 = zext i64 %1 to i128
  %9 = shl nuw i128 %8, 64
  %10 = zext i64 %0 to i128
  %11 = or disjoint i128 %9, %10
  %12 = zext nneg i32 %7 to i128
  %13 = lshr i128 %11, %12
  %14 = shl i128 %13, %12
  %15 = icmp ne i128 %14, %11
  %16 = zext i1 %15 to i128
  %17 = or i128 %13, %16
  %18 = trunc i128 %17 to i64
  %19 = uitofp i64 %18 to double
  %20 = add nuw nsw i32 %7, 1023
  %21 = zext nneg i32 %20 to i64
  %22 = shl nuw nsw i64 %21, 52
  %23 = bitcast i64 %22 to double
  %24 = fmul double %23, %19
  %25 = bitcast double %24 to i64
  %26 = and i64 %25, 4503599627370495
  %27 = lshr i64 %25, 52
  %28 = trunc nuw nsw i64 %27 to i32
  %29 = and i32 %28, 2047
  %30 = sub nsw i32 1009, %29
  %31 = tail call i32 @llvm.smax.i32(i32 %30, i32 0)
  %32 = add nuw nsw i32 %31, 42
  %33 = fcmp uno double %24, 0.000000e+00
  br i1 %33, label %34, label %37

34:
  %35 = lshr i64 %26, 42
  %36 = or i64 %35, 32256
  br label %57

37:
  %38 = icmp ugt i32 %29, 987
  br i1 %38, label %39, label %57

39:
  %40 = or disjoint i64 %26, 4503599627370496
  %41 = add nuw nsw i32 %31, 41
  %42 = zext nneg i32 %41 to i64
  %43 = shl nuw nsw i64 1, %42
  %44 = zext nneg i32 %32 to i64
  %45 = lshr i64 %40, %44
  %46 = and i64 %45, 1
  %47 = add nuw nsw i64 %26, 4503599627370495
  %48 = add nuw nsw i64 %47, %43
  %49 = add nuw nsw i64 %48, %46
  %50 = lshr i64 %49, %44
  %51 = tail call i32 @llvm.umax.i32(i32 %29, i32 1009)
  %52 = add nsw i32 %51, -1009
  %53 = zext nneg i32 %52 to i64
  %54 = shl nuw nsw i64 %53, 10
  %55 = add nuw nsw i64 %50, %54
  %56 = tail call i64 @llvm.umin.i64(i64 %55, i64 31744)
  br label %57

57:
  %58 = phi i64 [ %36, %34 ], [ %56, %39 ], [ 0, %37 ]
  %59 = lshr i64 %25, 48
  %60 = and i64 %59, 32768
  %61 = or i64 %58, %60
  %62 = trunc nuw i64 %61 to i16
  %63 = bitcast i16 %62 to half
  ret half %63
}

define { i64, i64 } @looptree_fixdfti(double noundef %0) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  %2 = bitcast double %0 to i64
  %3 = lshr i64 %2, 52
  %4 = trunc nuw nsw i64 %3 to i32
  %5 = and i32 %4, 2047
  %6 = and i64 %2, 4503599627370495
  %7 = or disjoint i64 %6, 4503599627370496
  %8 = zext nneg i64 %7 to i128
  %9 = icmp ult i32 %5, 1075
  br i1 %9, label %10, label %15

10:
  %11 = sub nuw nsw i32 1075, %5
  %12 = tail call i32 @llvm.umin.i32(i32 %11, i32 127)
  %13 = zext nneg i32 %12 to i128
  %14 = lshr i128 %8, %13
  br label %20

15:
  %16 = tail call i32 @llvm.umin.i32(i32 %5, i32 1202)
  %17 = add nsw i32 %16, -1075
  %18 = zext nneg i32 %17 to i128
  %19 = shl i128 %8, %18
  br label %20

20:
  %21 = phi i128 [ %14, %10 ], [ %19, %15 ]
  %22 = sub i128 0, %21
  %23 = icmp slt i64 %2, 0
  %24 = select i1 %23, i128 %22, i128 %21
  %25 = trunc i128 %24 to i64
  %26 = lshr i128 %24, 64
  %27 = trunc nuw i128 %26 to i64
  %28 = insertvalue { i64, i64 } poison, i64 %25, 0
  %29 = insertvalue { i64, i64 } %28, i64 %27, 1
  ret { i64, i64 } %29
}

define { i64, i64 } @looptree_fixunsdfti(double noundef %0) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  %2 = bitcast double %0 to i64
  %3 = lshr i64 %2, 52
  %4 = trunc nuw nsw i64 %3 to i32
  %5 = and i32 %4, 2047
  %6 = and i64 %2, 4503599627370495
  %7 = or disjoint i64 %6, 4503599627370496
  %8 = zext nneg i64 %7 to i128
  %9 = icmp ult i32 %5, 1075
  br i1 %9, label %10, label %15

10:
  %11 = sub nuw nsw i32 1075, %5
  %12 = tail call i32 @llvm.umin.i32(i32 %11, i32 127)
  %13 = zext nneg i32 %12 to i128
  %14 = lshr i128 %8, %13
  br label %20

15:
  %16 = tail call i32 @llvm.umin.i32(i32 %5, i32 1202)
  %17 = add nsw i32 %16, -1075
  %18 = zext nneg i32 %17 to i128
  %19 = shl i128 %8, %18
  br label %20

20:
  %21 = phi i128 [ %14, %10 ], [ %19, %15 ]
  %22 = sub i128 0, %21
  %23 = icmp slt i64 %2, 0
  %24 = select i1 %23, i128 %22, i128 %21
  %25 = trunc i128 %24 to i64
  %26 = lshr i128 %24, 64
  %27 = trunc nuw i128 %26 to i64
  %28 = insertvalue { i64, i64 } poison, i64 %25, 0
  %29 = insertvalue { i64, i64 } %28, i64 %27, 1
  ret { i64, i64 } %29
}

define { i64, i64 } @looptree_fixsfti(float noundef %0) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  %2 = fpext float %0 to double
  %3 = bitcast double %2 to i64
  %4 = lshr i64 %3, 52
  %5 = trunc nuw nsw i64 %4 to i32
  %6 = and i32 %5, 2047
  %7 = and i64 %3, 4503599627370495
  %8 = or disjoint i64 %7, 4503599627370496
  %9 = zext nneg i64 %8 to i128
  %10 = icmp ult i32 %6, 1075
  br i1 %10, label %11, label %16

11:
  %12 = sub nuw nsw i32 1075, %6
  %13 = tail call i32 @llvm.umin.i32(i32 %12, i32 127)
  %14 = zext nneg i32 %13 to i128
  %15 = lshr i128 %9, %14
  br label %21

16:
  %17 = tail call i32 @llvm.umin.i32(i32 %6, i32 1202)
  %18 = add nsw i32 %17, -1075
  %19 = zext nneg i32 %18 to i128
  %20 = shl i128 %9, %19
  br label %21

21:
  %22 = phi i128 [ %15, %11 ], [ %20, %16 ]
  %23 = sub i128 0, %22
  %24 = icmp slt i64 %3, 0
  %25 = select i1 %24, i128 %23, i128 %22
  %26 = trunc i128 %25 to i64
  %27 = lshr i128 %25, 64
  %28 = trunc nuw i128 %27 to i64
  %29 = insertvalue { i64, i64 } poison, i64 %26, 0
  %30 = insertvalue { i64, i64 } %29, i64 %28, 1
  ret { i64, i64 } %30
}

define { i64, i64 } @looptree_fixunssfti(float noundef %0) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  %2 = fpext float %0 to double
  %3 = bitcast double %2 to i64
  %4 = lshr i64 %3, 52
  %5 = trunc nuw nsw i64 %4 to i32
  %6 = and i32 %5, 2047
  %7 = and i64 %3, 4503599627370495
  %8 = or disjoint i64 %7, 4503599627370496
  %9 = zext nneg i64 %8 to i128
  %10 = icmp ult i32 %6, 1075
  br i1 %10, label %11, label %16

11:
  %12 = sub nuw nsw i32 1075, %6
  %13 = tail call i32 @llvm.umin.i32(i32 %12, i32 127)
  %14 = zext nneg i32 %13 to i128
  %15 = lshr i128 %9, %14
  br label %21

16:
  %17 = tail call i32 @llvm.umin.i32(i32 %6, i32 1202)
  %18 = add nsw i32 %17, -1075
  %19 = zext nneg i32 %18 to i128
  %20 = shl i128 %9, %19
  br label %21

21:
  %22 = phi i128 [ %15, %11 ], [ %20, %16 ]
  %23 = sub i128 0, %22
  %24 = icmp slt i64 %3, 0
  %25 = select i1 %24, i128 %23, i128 %22
  %26 = trunc i128 %25 to i64
  %27 = lshr i128 %25, 64
  %28 = trunc nuw i128 %27 to i64
  %29 = insertvalue { i64, i64 } poison, i64 %26, 0
  %30 = insertvalue { i64, i64 } %29, i64 %28, 1
  ret { i64, i64 } %30
}

define { i64, i64 } @looptree_fixhfti(half noundef %0) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  %2 = tail call half @llvm.fabs.f16(half %0)
  %3 = bitcast half %2 to i16
  %4 = zext nneg i16 %3 to i32
  %5 = shl nuw nsw i32 %4, 13
  %6 = icmp ult i16 %3, 31744
  %7 = select i1 %6, i32 939524096, i32 1879048192
  %8 = add nuw nsw i32 %5, %7
  %9 = icmp ult i16 %3, 1024
  %10 = uitofp nneg i16 %3 to float
  %11 = fmul float %10, 0x3E70000000000000
  %12 = bitcast float %11 to i32
  %13 = select i1 %9, i32 %12, i32 %8
  %14 = bitcast half %0 to i16
  %15 = sext i16 %14 to i32
  %16 = and i32 %15, -2147483648
  %17 = or disjoint i32 %13, %16
  %18 = bitcast i32 %17 to float
  %19 = fpext float %18 to double
  %20 = bitcast double %19 to i64
  %21 = lshr i64 %20, 52
  %22 = trunc nuw nsw i64 %21 to i32
  %23 = and i32 %22, 2047
  %24 = and i64 %20, 4503599627370495
  %25 = or disjoint i64 %24, 4503599627370496
  %26 = zext nneg i64 %25 to i128
  %27 = icmp ult i32 %23, 1075
  br i1 %27, label %28, label %33

28:
  %29 = sub nuw nsw i32 1075, %23
  %30 = tail call i32 @llvm.umin.i32(i32 %29, i32 127)
  %31 = zext nneg i32 %30 to i128
  %32 = lshr i128 %26, %31
  br label %38

33:
  %34 = tail call i32 @llvm.umin.i32(i32 %23, i32 1202)
  %35 = add nsw i32 %34, -1075
  %36 = zext nneg i32 %35 to i128
  %37 = shl i128 %26, %36
  br label %38

38:
  %39 = phi i128 [ %32, %28 ], [ %37, %33 ]
  %40 = sub i128 0, %39
  %41 = icmp slt i64 %20, 0
  %42 = select i1 %41, i128 %40, i128 %39
  %43 = trunc i128 %42 to i64
  %44 = lshr i128 %42, 64
  %45 = trunc nuw i128 %44 to i64
  %46 = insertvalue { i64, i64 } poison, i64 %43, 0
  %47 = insertvalue { i64, i64 } %46, i64 %45, 1
  ret { i64, i64 } %47
}

define { i64, i64 } @looptree_fixunshfti(half noundef %0) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  %2 = tail call half @llvm.fabs.f16(half %0)
  %3 = bitcast half %2 to i16
  %4 = zext nneg i16 %3 to i32
  %5 = shl nuw nsw i32 %4, 13
  %6 = icmp ult i16 %3, 31744
  %7 = select i1 %6, i32 939524096, i32 1879048192
  %8 = add nuw nsw i32 %5, %7
  %9 = icmp ult i16 %3, 1024
  %10 = uitofp nneg i16 %3 to float
  %11 = fmul float %10, 0x3E70000000000000
  %12 = bitcast float %11 to i32
  %13 = select i1 %9, i32 %12, i32 %8
  %14 = bitcast half %0 to i16
  %15 = sext i16 %14 to i32
  %16 = and i32 %15, -2147483648
  %17 = or disjoint i32 %13, %16
  %18 = bitcast i32 %17 to float
  %19 = fpext float %18 to double
  %20 = bitcast double %19 to i64
  %21 = lshr i64 %20, 52
  %22 = trunc nuw nsw i64 %21 to i32
  %23 = and i32 %22, 2047
  %24 = and i64 %20, 4503599627370495
  %25 = or disjoint i64 %24, 4503599627370496
  %26 = zext nneg i64 %25 to i128
  %27 = icmp ult i32 %23, 1075
  br i1 %27, label %28, label %33

28:
  %29 = sub nuw nsw i32 1075, %23
  %30 = tail call i32 @llvm.umin.i32(i32 %29, i32 127)
  %31 = zext nneg i32 %30 to i128
  %32 = lshr i128 %26, %31
  br label %38

33:
  %34 = tail call i32 @llvm.umin.i32(i32 %23, i32 1202)
  %35 = add nsw i32 %34, -1075
  %36 = zext nneg i32 %35 to i128
  %37 = shl i128 %26, %36
  br label %38

38:
  %39 = phi i128 [ %32, %28 ], [ %37, %33 ]
  %40 = sub i128 0, %39
  %41 = icmp slt i64 %20, 0
  %42 = select i1 %41, i128 %40, i128 %39
  %43 = trunc i128 %42 to i64
  %44 = lshr i128 %42, 64
  %45 = trunc nuw i128 %44 to i64
  %46 = insertvalue { i64, i64 } poison, i64 %43, 0
  %47 = insertvalue { i64, i64 } %46, i64 %45, 1
  ret { i64, i64 } %47
}

declare i64 @llvm.ctlz.i64(i64, i1 immarg) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare i32 @llvm.smax.i32(i32, i32) nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare half @llvm.fabs.f16(half) nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare i64 @llvm.umin.i64(i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare i32 @llvm.umax.i32(i32, i32) nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare i32 @llvm.umin.i32(i32, i32) nocallback nofree nosync nounwind speculatable willreturn memory(none)
