; Exports: looptree_prefers_nest looptree_end_run
; Made from trials.c by tools/generate_runtime.py.

%looptree.trials.struct.anon = type { i64, i64, i64, i64, i64, [2 x double], i8 }
%looptree.trials.struct.Time = type { i64, i64 }

@looptree.trials.trials = internal global [1024 x %looptree.trials.struct.anon] zeroinitializer, align 64

define range(i64 0, 2) i64 @looptree_prefers_nest(i64 noundef %0, ptr noundef %1, ptr noundef %2, double noundef %3, i64 noundef %4) local_unnamed_addr noinline nounwind {
  %6 = alloca %looptree.trials.struct.Time, align 8
  %7 = icmp eq i64 %0, 0
  br i1 %7, label %56, label %8

8:
  %9 = bitcast double %3 to i64
  %10 = ptrtoint ptr %1 to i64
  %11 = and i64 %9, -9007199254740992
  %12 = xor i64 %11, %10
  %13 = ptrtoint ptr %2 to i64
  %14 = shl i64 %13, 6
  %15 = and i64 %14, -268435456
  %16 = xor i64 %12, %15
  %17 = mul i64 %16, -7046029254386353131
  %18 = lshr i64 %17, 54
  %19 = getelementptr inbounds [1024 x %looptree.trials.struct.anon], ptr @looptree.trials.trials, i64 0, i64 %18
  %20 = load volatile i64, ptr %19, align 64
  %21 = icmp eq i64 %20, %16
  br i1 %21, label %28, label %22

22:
  store volatile i64 %16, ptr %19, align 64
  %23 = getelementptr inbounds i8, ptr %19, i64 8
  store volatile i64 %4, ptr %23, align 8
  %24 = getelementptr inbounds i8, ptr %19, i64 56
  store volatile i8 0, ptr %24, align 8
  %25 = getelementptr inbounds i8, ptr %19, i64 32
  store volatile i64 0, ptr %25, align 32
  %26 = getelementptr inbounds i8, ptr %19, i64 24
  store volatile i64 0, ptr %26, align 8
  %27 = getelementptr inbounds i8, ptr %19, i64 16
  store volatile i64 0, ptr %27, align 16
  br label %28

28:
  %29 = getelementptr inbounds i8, ptr %19, i64 8
  %30 = load volatile i64, ptr %29, align 8
  %31 = icmp sgt i64 %30, 0
  br i1 %31, label %32, label %39

32:
  %33 = load volatile i64, ptr %29, align 8
  %34 = add nsw i64 %33, -1
  store volatile i64 %34, ptr %29, align 8
  %35 = getelementptr inbounds i8, ptr %19, i64 56
  %36 = load volatile i8, ptr %35, align 8
  %37 = xor i8 %36, 1
  %38 = zext nneg i8 %37 to i64
  br label %56

39:
  %40 = call i32 @clock_gettime(i32 noundef 0, ptr noundef nonnull %6) nobuiltin nounwind
  %41 = load i64, ptr %6, align 8
  %42 = mul nsw i64 %41, 1000000000
  %43 = getelementptr inbounds i8, ptr %6, i64 8
  %44 = load i64, ptr %43, align 8
  %45 = add nsw i64 %42, %44
  store ptr %19, ptr %2, align 8
  %46 = getelementptr inbounds i8, ptr %2, i64 8
  store i64 %45, ptr %46, align 8
  %47 = getelementptr inbounds i8, ptr %2, i64 16
  store double %3, ptr %47, align 8
  %48 = getelementptr inbounds i8, ptr %19, i64 56
  %49 = load volatile i8, ptr %48, align 8
  %50 = zext nneg i8 %49 to i64
  %51 = getelementptr inbounds i8, ptr %19, i64 24
  %52 = load volatile i64, ptr %51, align 8
  %53 = and i64 %52, 1
  %54 = icmp eq i64 %53, %50
  %55 = zext i1 %54 to i64
  br label %56

56:
  %57 = phi i64 [ 0, %5 ], [ %38, %32 ], [ %55, %39 ]
  ret i64 %57
}

define void @looptree_end_run(ptr nocapture noundef readonly %0) local_unnamed_addr nounwind {
  %2 = load ptr, ptr %0, align 8
  %3 = icmp eq ptr %2, null
  br i1 %3, label %5, label %4

4:
  tail call fastcc void @looptree.trials.record(ptr noundef nonnull %0) cold nobuiltin
  br label %5

5:
  ret void
}

define internal fastcc void @looptree.trials.record(ptr nocapture noundef readonly %0) unnamed_addr cold noinline nounwind optsize {
  %2 = alloca %looptree.trials.struct.Time, align 8
  %3 = load ptr, ptr %0, align 8
  %4 = call i32 @clock_gettime(i32 noundef 0, ptr noundef nonnull %2) nobuiltin nounwind
  %5 = load i64, ptr %2, align 8
  %6 = mul nsw i64 %5, 1000000000
  %7 = getelementptr inbounds i8, ptr %2, i64 8
  %8 = load i64, ptr %7, align 8
  %9 = add nsw i64 %6, %8
  %10 = getelementptr inbounds i8, ptr %0, i64 8
  %11 = load i64, ptr %10, align 8
  %12 = sub i64 %9, %11
  %13 = getelementptr inbounds i8, ptr %3, i64 24
  %14 = load volatile i64, ptr %13, align 8
  %15 = call i64 @llvm.smax.i64(i64 %12, i64 1)
  %16 = uitofp nneg i64 %15 to double
  %17 = getelementptr inbounds i8, ptr %0, i64 16
  %18 = load double, ptr %17, align 8
  %19 = fdiv double %16, %18
  %20 = icmp slt i64 %14, 2
  br i1 %20, label %21, label %23

21:
  %22 = and i64 %14, 1
  br label %34

23:
  %24 = getelementptr inbounds i8, ptr %3, i64 40
  %25 = and i64 %14, 1
  %26 = getelementptr inbounds [2 x double], ptr %24, i64 0, i64 %25
  %27 = load volatile double, ptr %26, align 8
  %28 = fcmp olt double %19, %27
  br i1 %28, label %34, label %29

29:
  %30 = add nuw nsw i64 %14, 1
  store volatile i64 %30, ptr %13, align 8
  %31 = getelementptr inbounds i8, ptr %3, i64 32
  %32 = load volatile i64, ptr %31, align 32
  %33 = add nsw i64 %32, %15
  store volatile i64 %33, ptr %31, align 32
  br label %43

34:
  %35 = phi i64 [ %22, %21 ], [ %25, %23 ]
  %36 = getelementptr inbounds i8, ptr %3, i64 40
  %37 = getelementptr inbounds [2 x double], ptr %36, i64 0, i64 %35
  store volatile double %19, ptr %37, align 8
  %38 = add nsw i64 %14, 1
  store volatile i64 %38, ptr %13, align 8
  %39 = getelementptr inbounds i8, ptr %3, i64 32
  %40 = load volatile i64, ptr %39, align 32
  %41 = add nsw i64 %40, %15
  store volatile i64 %41, ptr %39, align 32
  %42 = icmp sgt i64 %14, 1
  br i1 %42, label %43, label %94

43:
  %44 = phi ptr [ %31, %29 ], [ %39, %34 ]
  %45 = load volatile i64, ptr %44, align 32
  %46 = icmp sgt i64 %45, 199999
  br i1 %46, label %47, label %94

47:
  %48 = getelementptr inbounds i8, ptr %3, i64 40
  %49 = load volatile double, ptr %48, align 8
  %50 = getelementptr inbounds i8, ptr %3, i64 48
  %51 = load volatile double, ptr %50, align 8
  %52 = load volatile i64, ptr %13, align 8
  %53 = sdiv i64 %52, 2
  %54 = sitofp i64 %53 to double
  store volatile i64 0, ptr %44, align 32
  store volatile i64 0, ptr %13, align 8
  %55 = fmul double %49, 0x3FEF0A3D70A3D70A
  %56 = fcmp olt double %51, %55
  br i1 %56, label %57, label %62

57:
  %58 = getelementptr inbounds i8, ptr %3, i64 56
  %59 = load volatile i8, ptr %58, align 8
  %60 = xor i8 %59, 1
  store volatile i8 %60, ptr %58, align 8
  %61 = getelementptr inbounds i8, ptr %3, i64 16
  store volatile i64 4, ptr %61, align 16
  br label %91

62:
  %63 = getelementptr inbounds i8, ptr %3, i64 16
  %64 = load volatile i64, ptr %63, align 16
  %65 = icmp slt i64 %64, 1
  br i1 %65, label %69, label %66

66:
  %67 = load volatile i64, ptr %63, align 16
  %68 = icmp sgt i64 %67, 16384
  br i1 %68, label %75, label %69

69:
  %70 = load volatile i64, ptr %63, align 16
  %71 = icmp slt i64 %70, 1
  br i1 %71, label %75, label %72

72:
  %73 = load volatile i64, ptr %63, align 16
  %74 = shl nsw i64 %73, 2
  br label %75

75:
  %76 = phi i64 [ 65536, %66 ], [ %74, %72 ], [ 4, %69 ]
  store volatile i64 %76, ptr %63, align 16
  %77 = load volatile i64, ptr %63, align 16
  %78 = fmul double %54, 1.000000e+02
  %79 = fdiv double %51, %49
  %80 = fadd double %79, -1.000000e+00
  %81 = fmul double %80, %78
  %82 = fcmp ogt double %81, 6.553600e+04
  %83 = fcmp olt double %81, 0.000000e+00
  %84 = xor i1 %82, true
  %85 = and i1 %83, %84
  %86 = or i1 %83, %82
  %87 = select i1 %85, i64 0, i64 65536
  %88 = fptosi double %81 to i64
  %89 = select i1 %86, i64 %87, i64 %88
  %90 = add nsw i64 %77, %89
  br label %91

91:
  %92 = phi i64 [ %90, %75 ], [ 4, %57 ]
  %93 = getelementptr inbounds i8, ptr %3, i64 8
  store volatile i64 %92, ptr %93, align 8
  br label %94

94:
  ret void
}

declare i32 @clock_gettime(i32 noundef, ptr noundef) local_unnamed_addr

declare i64 @llvm.smax.i64(i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)
