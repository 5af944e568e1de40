; Exports: looptree_parallel_for
; Made from pool.c by tools/generate_runtime.py.

%looptree.pool.struct.anon.0 = type { ptr, i32 }
%looptree.pool.struct.Mutex = type { [16 x i64] }
%looptree.pool.struct.Share = type { i64, i64, [48 x i8] }
%looptree.pool.struct.Time = type { i64, i64 }

@looptree.pool.job.0 = internal unnamed_addr global ptr null, align 64
@looptree.pool.job.1 = internal unnamed_addr global ptr null, align 64
@looptree.pool.job.2 = internal unnamed_addr global i64 0, align 16
@looptree.pool.job.3 = internal unnamed_addr global i64 0, align 64
@looptree.pool.job.4 = internal unnamed_addr global i64 0, align 32
@looptree.pool.state = internal global i64 0, align 64
@looptree.pool.sleepers = internal global i64 0, align 64
@looptree.pool.inside = internal global i64 0, align 64
@looptree.pool.owner = internal global i32 0, align 64
@looptree.pool.home = internal unnamed_addr global i32 0, align 4
@looptree.pool.is_stopping = internal unnamed_addr global i1 false, align 1
@looptree.pool.workers = internal global [1024 x %looptree.pool.struct.anon.0] zeroinitializer, align 16
@looptree.pool.mutex = internal global %looptree.pool.struct.Mutex zeroinitializer, align 8
@looptree.pool.wake = internal global %looptree.pool.struct.Mutex zeroinitializer, align 8
@looptree.pool.shares = internal global [64 x %looptree.pool.struct.Share] zeroinitializer, align 64

define void @looptree_parallel_for(ptr noundef %0, ptr noundef %1, i64 noundef %2, i64 noundef %3, ptr noundef readonly %4) local_unnamed_addr nounwind {
  %6 = tail call i64 @llvm.smin.i64(i64 %3, i64 %2)
  %7 = tail call i64 @llvm.smin.i64(i64 %6, i64 1024)
  %8 = icmp sgt i64 %6, 1
  br i1 %8, label %9, label %15

9:
  %10 = tail call i32 @getpid() nobuiltin nounwind
  %11 = icmp eq i32 %10, 0
  br i1 %11, label %15, label %12

12:
  %13 = atomicrmw xchg ptr @looptree.pool.owner, i32 %10 acquire, align 64
  %14 = icmp eq i32 %13, %10
  br i1 %14, label %15, label %16

15:
  tail call void %0(ptr noundef %1, i64 noundef 0, i64 noundef %2, i64 noundef 0) nobuiltin nounwind
  br label %90

16:
  %17 = tail call i64 @looptree_float_mode() nobuiltin nounwind
  store ptr %0, ptr @looptree.pool.job.0, align 64
  store ptr %1, ptr @looptree.pool.job.1, align 64
  store i64 %2, ptr @looptree.pool.job.2, align 16
  store i64 %7, ptr @looptree.pool.job.3, align 64
  store i64 %17, ptr @looptree.pool.job.4, align 32
  %18 = load i32, ptr @looptree.pool.home, align 4
  %19 = icmp eq i32 %18, %10
  br i1 %19, label %27, label %20

20:
  %21 = icmp eq i32 %18, 0
  br i1 %21, label %22, label %23

22:
  tail call void @looptree_at_unload(ptr noundef nonnull @looptree.pool.stop, ptr noundef null) nobuiltin nounwind
  br label %23

23:
  store i32 %10, ptr @looptree.pool.home, align 4
  store i1 false, ptr @looptree.pool.is_stopping, align 1
  store atomic i64 0, ptr @looptree.pool.sleepers seq_cst, align 64
  store atomic i64 0, ptr @looptree.pool.inside seq_cst, align 64
  store atomic i64 0, ptr @looptree.pool.state seq_cst, align 64
  tail call void @llvm.memset.p0.i64(ptr noundef nonnull align 16 dereferenceable(16384) @looptree.pool.workers, i8 0, i64 16384, i1 false)
  %24 = tail call i32 @pthread_mutex_init(ptr noundef nonnull @looptree.pool.mutex, ptr noundef null) nobuiltin nounwind
  %25 = tail call i32 @pthread_cond_init(ptr noundef nonnull @looptree.pool.wake, ptr noundef null) nobuiltin nounwind
  %26 = load i64, ptr @looptree.pool.job.3, align 64
  br label %27

27:
  %28 = phi i64 [ %26, %23 ], [ %7, %16 ]
  %29 = icmp sgt i64 %28, 1
  br i1 %29, label %30, label %47

30:
  %31 = phi i64 [ %44, %43 ], [ 1, %27 ]
  %32 = getelementptr inbounds [1024 x %looptree.pool.struct.anon.0], ptr @looptree.pool.workers, i64 0, i64 %31
  %33 = getelementptr inbounds i8, ptr %32, i64 8
  %34 = load atomic i32, ptr %33 seq_cst, align 8
  switch i32 %34, label %38 [
    i32 1, label %43
    i32 2, label %35
  ]

35:
  %36 = load ptr, ptr %32, align 16
  %37 = tail call i32 @pthread_join(ptr noundef %36, ptr noundef null) nobuiltin nounwind
  br label %38

38:
  store atomic i32 1, ptr %33 seq_cst, align 8
  %39 = inttoptr i64 %31 to ptr
  %40 = tail call zeroext i1 @looptree_start_thread(ptr noundef nonnull %32, ptr noundef nonnull @looptree.pool.serve, ptr noundef nonnull %39) nobuiltin nounwind
  br i1 %40, label %43, label %41

41:
  store atomic i32 0, ptr %33 seq_cst, align 4
  %42 = load i64, ptr @looptree.pool.job.3, align 64
  br label %47

43:
  %44 = add nuw nsw i64 %31, 1
  %45 = load i64, ptr @looptree.pool.job.3, align 64
  %46 = icmp slt i64 %44, %45
  br i1 %46, label %30, label %47

47:
  %48 = phi i64 [ %42, %41 ], [ %28, %27 ], [ %45, %43 ]
  %49 = tail call i64 @llvm.smin.i64(i64 %48, i64 64)
  %50 = icmp sgt i64 %48, 0
  br i1 %50, label %51, label %64

51:
  %52 = load i64, ptr @looptree.pool.job.2, align 16
  br label %53

53:
  %54 = phi i64 [ %60, %53 ], [ 0, %51 ]
  %55 = phi i64 [ %62, %53 ], [ 0, %51 ]
  %56 = getelementptr inbounds [64 x %looptree.pool.struct.Share], ptr @looptree.pool.shares, i64 0, i64 %55
  store atomic i64 %54, ptr %56 monotonic, align 64
  %57 = sub nsw i64 %52, %54
  %58 = sub nsw i64 %49, %55
  %59 = sdiv i64 %57, %58
  %60 = add nsw i64 %59, %54
  %61 = getelementptr inbounds i8, ptr %56, i64 8
  store i64 %60, ptr %61, align 8
  %62 = add nuw nsw i64 %55, 1
  %63 = icmp eq i64 %62, %49
  br i1 %63, label %64, label %53

64:
  %65 = atomicrmw add ptr @looptree.pool.state, i64 1 seq_cst, align 64
  %66 = load atomic i64, ptr @looptree.pool.sleepers seq_cst, align 64
  %67 = icmp eq i64 %66, 0
  br i1 %67, label %72, label %68

68:
  %69 = tail call i32 @pthread_mutex_lock(ptr noundef nonnull @looptree.pool.mutex) nobuiltin nounwind
  store i1 false, ptr @looptree.pool.is_stopping, align 1
  %70 = tail call i32 @pthread_cond_broadcast(ptr noundef nonnull @looptree.pool.wake) nobuiltin nounwind
  %71 = tail call i32 @pthread_mutex_unlock(ptr noundef nonnull @looptree.pool.mutex) nobuiltin nounwind
  br label %72

72:
  tail call fastcc void @looptree.pool.work(i64 noundef 0) nobuiltin
  %73 = atomicrmw add ptr @looptree.pool.state, i64 1 seq_cst, align 64
  %74 = load atomic i64, ptr @looptree.pool.inside seq_cst, align 64
  %75 = icmp eq i64 %74, 0
  br i1 %75, label %78, label %76

76:
  %77 = icmp eq ptr %4, null
  br label %79

78:
  store atomic i32 0, ptr @looptree.pool.owner release, align 64
  br label %90

79:
  %80 = phi i64 [ 0, %76 ], [ %87, %86 ]
  tail call void @looptree_pause() nobuiltin nounwind
  %81 = icmp ult i64 %80, 1000
  br i1 %81, label %86, label %82

82:
  br i1 %77, label %84, label %83

83:
  tail call void %4(ptr noundef %1) nobuiltin nounwind
  br label %84

84:
  %85 = tail call i32 @sched_yield() nobuiltin nounwind
  br label %86

86:
  %87 = add nuw nsw i64 %80, 1
  %88 = load atomic i64, ptr @looptree.pool.inside seq_cst, align 64
  %89 = icmp eq i64 %88, 0
  br i1 %89, label %78, label %79

90:
  ret void
}

declare i32 @getpid() local_unnamed_addr

declare i64 @looptree_float_mode() local_unnamed_addr

define internal fastcc void @looptree.pool.work(i64 noundef %0) unnamed_addr nounwind {
  %2 = alloca %looptree.pool.struct.Time, align 8
  %3 = alloca %looptree.pool.struct.Time, align 8
  %4 = load i64, ptr @looptree.pool.job.3, align 64
  %5 = tail call i64 @llvm.smin.i64(i64 %4, i64 64)
  %6 = load i64, ptr @looptree.pool.job.2, align 16
  %7 = sdiv i64 %6, %5
  %8 = sdiv i64 %7, 128
  %9 = icmp sgt i64 %4, 0
  br i1 %9, label %10, label %13

10:
  %11 = getelementptr inbounds i8, ptr %3, i64 8
  %12 = getelementptr inbounds i8, ptr %2, i64 8
  br label %14

13:
  ret void

14:
  %15 = phi i64 [ 0, %10 ], [ %75, %74 ]
  %16 = add nsw i64 %15, %0
  %17 = srem i64 %16, %5
  %18 = getelementptr inbounds [64 x %looptree.pool.struct.Share], ptr @looptree.pool.shares, i64 0, i64 %17
  %19 = load atomic i64, ptr %18 monotonic, align 64
  %20 = getelementptr inbounds i8, ptr %18, i64 8
  %21 = load i64, ptr %20, align 8
  %22 = icmp slt i64 %19, %21
  br i1 %22, label %23, label %74

23:
  %24 = call i32 @clock_gettime(i32 noundef 0, ptr noundef nonnull %3) nobuiltin nounwind
  %25 = load i64, ptr %3, align 8
  %26 = load i64, ptr %11, align 8
  %27 = load i64, ptr %20, align 8
  %28 = icmp slt i64 %19, %27
  br i1 %28, label %29, label %74

29:
  %30 = mul nsw i64 %25, 1000000000
  %31 = add nsw i64 %30, %26
  br label %32

32:
  %33 = phi i64 [ %27, %29 ], [ %69, %68 ]
  %34 = phi i64 [ %8, %29 ], [ %72, %68 ]
  %35 = phi i64 [ %19, %29 ], [ %71, %68 ]
  %36 = phi i64 [ %31, %29 ], [ %70, %68 ]
  %37 = sub nsw i64 %33, %35
  %38 = call i64 @llvm.smin.i64(i64 %34, i64 %37)
  %39 = call i64 @llvm.smax.i64(i64 %38, i64 1)
  %40 = add nsw i64 %39, %35
  %41 = cmpxchg weak ptr %18, i64 %35, i64 %40 seq_cst seq_cst, align 64
  %42 = extractvalue { i64, i1 } %41, 1
  br i1 %42, label %46, label %43

43:
  %44 = extractvalue { i64, i1 } %41, 0
  %45 = load i64, ptr %20, align 8
  br label %68

46:
  %47 = load ptr, ptr @looptree.pool.job.0, align 64
  %48 = load ptr, ptr @looptree.pool.job.1, align 64
  call void %47(ptr noundef %48, i64 noundef %35, i64 noundef %40, i64 noundef %0) nobuiltin nounwind
  %49 = call i32 @clock_gettime(i32 noundef 0, ptr noundef nonnull %2) nobuiltin nounwind
  %50 = load i64, ptr %2, align 8
  %51 = mul nsw i64 %50, 1000000000
  %52 = load i64, ptr %12, align 8
  %53 = add nsw i64 %51, %52
  %54 = sub nsw i64 %53, %36
  %55 = call i64 @llvm.smax.i64(i64 %54, i64 1)
  %56 = load atomic i64, ptr %18 monotonic, align 64
  %57 = mul nuw nsw i64 %39, 2000
  %58 = udiv i64 %57, %55
  %59 = mul nuw nsw i64 %39, 200000
  %60 = udiv i64 %59, %55
  %61 = shl nsw i64 %39, 4
  %62 = call i64 @llvm.smin.i64(i64 %60, i64 %61)
  %63 = load i64, ptr %20, align 8
  %64 = sub nsw i64 %63, %56
  %65 = sdiv i64 %64, 3
  %66 = call i64 @llvm.smin.i64(i64 %62, i64 %65)
  %67 = call i64 @llvm.smax.i64(i64 %58, i64 %66)
  br label %68

68:
  %69 = phi i64 [ %45, %43 ], [ %63, %46 ]
  %70 = phi i64 [ %36, %43 ], [ %53, %46 ]
  %71 = phi i64 [ %44, %43 ], [ %56, %46 ]
  %72 = phi i64 [ %34, %43 ], [ %67, %46 ]
  %73 = icmp slt i64 %71, %69
  br i1 %73, label %32, label %74

74:
  %75 = add nuw nsw i64 %15, 1
  %76 = icmp eq i64 %75, %5
  br i1 %76, label %13, label %14
}

declare void @looptree_pause() local_unnamed_addr

declare i32 @sched_yield() local_unnamed_addr

declare void @looptree_at_unload(ptr noundef, ptr noundef) local_unnamed_addr

define internal void @looptree.pool.stop(ptr nocapture readnone %0) nounwind {
  %2 = tail call i32 @getpid() nobuiltin nounwind
  %3 = load i32, ptr @looptree.pool.home, align 4
  %4 = icmp eq i32 %3, %2
  br i1 %4, label %5, label %28

5:
  %6 = atomicrmw xchg ptr @looptree.pool.owner, i32 %2 acquire, align 64
  %7 = icmp eq i32 %6, %2
  br i1 %7, label %28, label %8

8:
  %9 = tail call i32 @pthread_mutex_lock(ptr noundef nonnull @looptree.pool.mutex) nobuiltin nounwind
  store i1 true, ptr @looptree.pool.is_stopping, align 1
  %10 = tail call i32 @pthread_cond_broadcast(ptr noundef nonnull @looptree.pool.wake) nobuiltin nounwind
  %11 = tail call i32 @pthread_mutex_unlock(ptr noundef nonnull @looptree.pool.mutex) nobuiltin nounwind
  br label %16

12:
  %13 = tail call i32 @pthread_mutex_lock(ptr noundef nonnull @looptree.pool.mutex) nobuiltin nounwind
  store i1 false, ptr @looptree.pool.is_stopping, align 1
  %14 = tail call i32 @pthread_cond_broadcast(ptr noundef nonnull @looptree.pool.wake) nobuiltin nounwind
  %15 = tail call i32 @pthread_mutex_unlock(ptr noundef nonnull @looptree.pool.mutex) nobuiltin nounwind
  store atomic i32 0, ptr @looptree.pool.owner release, align 64
  br label %28

16:
  %17 = phi i64 [ 1, %8 ], [ %26, %25 ]
  %18 = getelementptr inbounds [1024 x %looptree.pool.struct.anon.0], ptr @looptree.pool.workers, i64 0, i64 %17
  %19 = getelementptr inbounds i8, ptr %18, i64 8
  %20 = load atomic i32, ptr %19 seq_cst, align 8
  %21 = icmp eq i32 %20, 0
  br i1 %21, label %25, label %22

22:
  %23 = load ptr, ptr %18, align 16
  %24 = tail call i32 @pthread_join(ptr noundef %23, ptr noundef null) nobuiltin nounwind
  br label %25

25:
  store atomic i32 0, ptr %19 seq_cst, align 8
  %26 = add nuw nsw i64 %17, 1
  %27 = icmp eq i64 %26, 1024
  br i1 %27, label %12, label %16

28:
  ret void
}

declare void @llvm.memset.p0.i64(ptr nocapture writeonly, i8, i64, i1 immarg) mustprogress nocallback nofree nounwind willreturn memory(argmem: write)

declare i32 @pthread_mutex_init(ptr noundef, ptr noundef) local_unnamed_addr

declare i32 @pthread_cond_init(ptr noundef, ptr noundef) local_unnamed_addr

declare i32 @pthread_join(ptr noundef, ptr noundef) local_unnamed_addr

declare zeroext i1 @looptree_start_thread(ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr

define internal noalias noundef ptr @looptree.pool.serve(ptr noundef %0) nounwind {
  %2 = alloca %looptree.pool.struct.Time, align 8
  %3 = alloca %looptree.pool.struct.Time, align 8
  %4 = ptrtoint ptr %0 to i64
  %5 = getelementptr inbounds i8, ptr %3, i64 8
  %6 = getelementptr inbounds i8, ptr %2, i64 8
  br label %7

7:
  %8 = phi i64 [ 0, %1 ], [ %43, %57 ]
  br label %9

9:
  %10 = phi i32 [ 0, %7 ], [ %14, %13 ]
  %11 = load atomic i64, ptr @looptree.pool.state seq_cst, align 64
  %12 = icmp eq i64 %11, %8
  br i1 %12, label %13, label %42

13:
  call void @looptree_pause() nobuiltin nounwind
  %14 = add nuw nsw i32 %10, 1
  %15 = icmp eq i32 %14, 4000
  br i1 %15, label %16, label %9

16:
  %17 = call i32 @clock_gettime(i32 noundef 0, ptr noundef nonnull %3) nobuiltin nounwind
  %18 = load i64, ptr %3, align 8
  %19 = mul nsw i64 %18, 1000000000
  %20 = load i64, ptr %5, align 8
  %21 = add i64 %20, 250000000
  %22 = add i64 %21, %19
  %23 = call i32 @pthread_mutex_lock(ptr noundef nonnull @looptree.pool.mutex) nobuiltin nounwind
  %24 = atomicrmw add ptr @looptree.pool.sleepers, i64 1 seq_cst, align 64
  %25 = sdiv i64 %22, 1000000000
  %26 = srem i64 %22, 1000000000
  br label %27

27:
  %28 = load atomic i64, ptr @looptree.pool.state seq_cst, align 64
  %29 = icmp eq i64 %28, %8
  br i1 %29, label %30, label %35

30:
  %31 = load i1, ptr @looptree.pool.is_stopping, align 1
  br i1 %31, label %35, label %32

32:
  store i64 %25, ptr %2, align 8
  store i64 %26, ptr %6, align 8
  %33 = call i32 @pthread_cond_timedwait(ptr noundef nonnull @looptree.pool.wake, ptr noundef nonnull @looptree.pool.mutex, ptr noundef nonnull %2) nobuiltin nounwind
  %34 = icmp eq i32 %33, 0
  br i1 %34, label %27, label %35

35:
  %36 = atomicrmw sub ptr @looptree.pool.sleepers, i64 1 seq_cst, align 64
  %37 = call i32 @pthread_mutex_unlock(ptr noundef nonnull @looptree.pool.mutex) nobuiltin nounwind
  %38 = load atomic i64, ptr @looptree.pool.state seq_cst, align 64
  %39 = icmp eq i64 %38, %8
  br i1 %39, label %40, label %42

40:
  %41 = getelementptr inbounds [1024 x %looptree.pool.struct.anon.0], ptr @looptree.pool.workers, i64 0, i64 %4, i32 1
  store atomic i32 2, ptr %41 seq_cst, align 8
  ret ptr null

42:
  %43 = load atomic i64, ptr @looptree.pool.state seq_cst, align 64
  %44 = and i64 %43, 1
  %45 = icmp eq i64 %44, 0
  br i1 %45, label %57, label %46

46:
  %47 = atomicrmw add ptr @looptree.pool.inside, i64 1 seq_cst, align 64
  %48 = load atomic i64, ptr @looptree.pool.state seq_cst, align 64
  %49 = icmp eq i64 %48, %43
  %50 = load i64, ptr @looptree.pool.job.3, align 64
  %51 = icmp sgt i64 %50, %4
  %52 = select i1 %49, i1 %51, i1 false
  br i1 %52, label %53, label %55

53:
  %54 = load i64, ptr @looptree.pool.job.4, align 32
  call void @looptree_set_float_mode(i64 noundef %54) nobuiltin nounwind
  call fastcc void @looptree.pool.work(i64 noundef %4) nobuiltin
  br label %55

55:
  %56 = atomicrmw sub ptr @looptree.pool.inside, i64 1 seq_cst, align 64
  br label %57

57:
  br label %7
}

declare void @looptree_set_float_mode(i64 noundef) local_unnamed_addr

declare i32 @pthread_mutex_lock(ptr noundef) local_unnamed_addr

declare i32 @pthread_mutex_unlock(ptr noundef) local_unnamed_addr

declare i32 @clock_gettime(i32 noundef, ptr noundef) local_unnamed_addr

declare i32 @pthread_cond_timedwait(ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr

declare i32 @pthread_cond_broadcast(ptr noundef) local_unnamed_addr

declare i64 @llvm.smin.i64(i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare i64 @llvm.smax.i64(i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)
