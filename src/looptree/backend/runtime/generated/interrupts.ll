; Exports: looptree_tick looptree_watch_signals looptree_poll looptree_descend
; Made from interrupts.c by tools/generate_runtime.py.

%looptree.interrupts.struct.Time = type { i64, i64 }

@looptree.interrupts.main_thread = internal unnamed_addr global ptr null, align 8
@looptree_tick = global i64 0, align 8
@looptree.interrupts.next_look = internal unnamed_addr global i64 0, align 8
@looptree.interrupts.looptree_descend.noted = internal unnamed_addr global i64 0, align 8
@looptree.interrupts..str = private unnamed_addr constant [19 x i8] c"KeyboardInterrupt:\00", align 1

define void @looptree_watch_signals(ptr noundef %0) local_unnamed_addr mustprogress nofree norecurse nounwind willreturn memory(readwrite, argmem: none, inaccessiblemem: none) {
  store ptr %0, ptr @looptree.interrupts.main_thread, align 8
  %2 = atomicrmw or ptr @looptree_tick, i64 1 seq_cst, align 8
  ret void
}

define i64 @looptree_poll(ptr nocapture noundef %0) local_unnamed_addr nounwind {
  %2 = alloca %looptree.interrupts.struct.Time, align 8
  %3 = alloca %looptree.interrupts.struct.Time, align 8
  %4 = alloca ptr, align 8
  %5 = alloca ptr, align 8
  %6 = alloca ptr, align 8
  %7 = alloca %looptree.interrupts.struct.Time, align 8
  %8 = alloca ptr, align 8
  %9 = load atomic i64, ptr @looptree_tick seq_cst, align 8
  %10 = and i64 %9, 1
  %11 = icmp eq i64 %10, 0
  br i1 %11, label %18, label %12

12:
  %13 = add nsw i64 %9, 1
  %14 = cmpxchg ptr @looptree_tick, i64 %9, i64 %13 seq_cst seq_cst, align 8
  %15 = extractvalue { i64, i1 } %14, 1
  br i1 %15, label %16, label %18

16:
  %17 = call zeroext i1 @looptree_start_thread(ptr noundef nonnull %8, ptr noundef nonnull @looptree.interrupts.time_one_tick, ptr noundef null) nobuiltin nounwind
  br label %18

18:
  %19 = call ptr @pthread_self() nobuiltin nounwind
  %20 = load ptr, ptr @looptree.interrupts.main_thread, align 8
  %21 = icmp eq ptr %19, %20
  br i1 %21, label %22, label %73

22:
  %23 = getelementptr inbounds i8, ptr %0, i64 32
  %24 = load ptr, ptr %23, align 8
  %25 = icmp eq ptr %24, null
  br i1 %25, label %26, label %73

26:
  %27 = call i32 @clock_gettime(i32 noundef 0, ptr noundef nonnull %7) nobuiltin nounwind
  %28 = load i64, ptr %7, align 8
  %29 = mul nsw i64 %28, 1000000000
  %30 = getelementptr inbounds i8, ptr %7, i64 8
  %31 = load i64, ptr %30, align 8
  %32 = add nsw i64 %29, %31
  %33 = load i64, ptr @looptree.interrupts.next_look, align 8
  %34 = icmp sge i64 %32, %33
  %35 = add nsw i64 %33, -1000000000
  %36 = icmp slt i64 %32, %35
  %37 = select i1 %34, i1 true, i1 %36
  br i1 %37, label %38, label %73

38:
  %39 = call i32 @PyGILState_Ensure() nobuiltin nounwind
  %40 = call i32 @PyErr_CheckSignals() nobuiltin nounwind
  %41 = icmp eq i32 %40, 0
  br i1 %41, label %52, label %42

42:
  call void @PyErr_Fetch(ptr noundef nonnull %4, ptr noundef nonnull %5, ptr noundef nonnull %6) nobuiltin nounwind
  call void @PyErr_NormalizeException(ptr noundef nonnull %4, ptr noundef nonnull %5, ptr noundef nonnull %6) nobuiltin nounwind
  %43 = load ptr, ptr %6, align 8
  %44 = icmp eq ptr %43, null
  br i1 %44, label %48, label %45

45:
  %46 = load ptr, ptr %5, align 8
  %47 = call i32 @PyException_SetTraceback(ptr noundef %46, ptr noundef nonnull %43) nobuiltin nounwind
  br label %48

48:
  %49 = load ptr, ptr %4, align 8
  call void @Py_DecRef(ptr noundef %49) nobuiltin nounwind
  %50 = load ptr, ptr %6, align 8
  call void @Py_DecRef(ptr noundef %50) nobuiltin nounwind
  store atomic ptr @looptree.interrupts..str, ptr %0 seq_cst, align 8
  %51 = load ptr, ptr %5, align 8
  store ptr %51, ptr %23, align 8
  br label %52

52:
  call void @PyGILState_Release(i32 noundef %39) nobuiltin nounwind
  %53 = call i32 @clock_gettime(i32 noundef 0, ptr noundef nonnull %3) nobuiltin nounwind
  %54 = load i64, ptr %3, align 8
  %55 = mul nsw i64 %54, 1000000000
  %56 = getelementptr inbounds i8, ptr %3, i64 8
  %57 = load i64, ptr %56, align 8
  %58 = sub i64 %57, %32
  %59 = add i64 %58, %55
  %60 = icmp slt i64 %59, 10000000
  br i1 %60, label %61, label %70

61:
  %62 = call i32 @clock_gettime(i32 noundef 0, ptr noundef nonnull %2) nobuiltin nounwind
  %63 = load i64, ptr %2, align 8
  %64 = mul nsw i64 %63, 1000000000
  %65 = getelementptr inbounds i8, ptr %2, i64 8
  %66 = load i64, ptr %65, align 8
  %67 = sub i64 %66, %32
  %68 = add i64 %67, %64
  %69 = mul nsw i64 %68, 100
  br label %70

70:
  %71 = phi i64 [ %69, %61 ], [ 1000000000, %52 ]
  %72 = add nsw i64 %71, %32
  store i64 %72, ptr @looptree.interrupts.next_look, align 8
  br label %73

73:
  %74 = load atomic ptr, ptr %0 seq_cst, align 8
  %75 = icmp eq ptr %74, null
  br i1 %75, label %76, label %79

76:
  %77 = load atomic i64, ptr @looptree_tick seq_cst, align 8
  %78 = and i64 %77, -2
  br label %79

79:
  %80 = phi i64 [ %78, %76 ], [ -1, %73 ]
  ret i64 %80
}

declare zeroext i1 @looptree_start_thread(ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr

define internal noalias noundef ptr @looptree.interrupts.time_one_tick(ptr nocapture readnone %0) nounwind {
  %2 = tail call ptr @pthread_self() nobuiltin nounwind
  %3 = tail call i32 @pthread_detach(ptr noundef %2) nobuiltin nounwind
  %4 = tail call i32 @usleep(i32 noundef 100000) nobuiltin nounwind
  %5 = atomicrmw add ptr @looptree_tick, i64 1 seq_cst, align 8
  ret ptr null
}

declare ptr @pthread_self() local_unnamed_addr

define i64 @looptree_descend(ptr nocapture noundef %0) local_unnamed_addr nounwind {
  %2 = load atomic i64, ptr @looptree_tick seq_cst, align 8
  %3 = load i64, ptr @looptree.interrupts.looptree_descend.noted, align 8
  %4 = icmp eq i64 %2, %3
  br i1 %4, label %12, label %5

5:
  %6 = tail call ptr @pthread_self() nobuiltin nounwind
  %7 = load ptr, ptr @looptree.interrupts.main_thread, align 8
  %8 = icmp eq ptr %6, %7
  br i1 %8, label %9, label %12

9:
  %10 = tail call i64 @looptree_poll(ptr noundef %0) nobuiltin
  %11 = and i64 %10, -2
  store i64 %11, ptr @looptree.interrupts.looptree_descend.noted, align 8
  br label %12

12:
  %13 = load atomic ptr, ptr %0 seq_cst, align 8
  %14 = icmp eq ptr %13, null
  br i1 %14, label %15, label %18

15:
  %16 = tail call ptr @llvm.frameaddress.p0(i32 0)
  %17 = ptrtoint ptr %16 to i64
  br label %18

18:
  %19 = phi i64 [ %17, %15 ], [ 0, %12 ]
  ret i64 %19
}

declare ptr @llvm.frameaddress.p0(i32 immarg) mustprogress nocallback nofree nosync nounwind willreturn memory(none)

declare i32 @pthread_detach(ptr noundef) local_unnamed_addr

declare i32 @usleep(i32 noundef) local_unnamed_addr

declare i32 @clock_gettime(i32 noundef, ptr noundef) local_unnamed_addr

declare i32 @PyGILState_Ensure() local_unnamed_addr

declare i32 @PyErr_CheckSignals() local_unnamed_addr

declare void @PyErr_Fetch(ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr

declare void @PyErr_NormalizeException(ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr

declare i32 @PyException_SetTraceback(ptr noundef, ptr noundef) local_unnamed_addr

declare void @Py_DecRef(ptr noundef) local_unnamed_addr

declare void @PyGILState_Release(i32 noundef) local_unnamed_addr
