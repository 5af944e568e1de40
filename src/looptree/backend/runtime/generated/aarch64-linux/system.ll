; Exports: looptree_pause looptree_float_mode looptree_set_float_mode looptree_start_thread looptree_lowest_frame looptree_at_unload looptree_advise_huge_pages
; Made from system.c by tools/generate_runtime.py.

%looptree.system.struct.Mutex = type { [16 x i64] }

@looptree.system.looptree_start_thread.faults = internal unnamed_addr constant [5 x i32] [i32 4, i32 5, i32 7, i32 8, i32 11], align 4
@looptree.system.looptree_lowest_frame.once = internal global i32 0, align 4
@looptree.system.has_floor_key = internal unnamed_addr global i8 0, align 4
@looptree.system.floor_key = internal global i32 0, align 4
@__dso_handle = external global i8, align 1

define void @looptree_pause() local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn {
  tail call void @llvm.aarch64.hint(i32 1)
  ret void
}

declare void @llvm.aarch64.hint(i32) mustprogress nocallback nofree nosync nounwind willreturn

define i64 @looptree_float_mode() local_unnamed_addr nounwind {
  %1 = tail call i64 @llvm.read_volatile_register.i64(metadata !{!"fpcr"})
  ret i64 %1
}

declare i64 @llvm.read_volatile_register.i64(metadata) nounwind

define void @looptree_set_float_mode(i64 noundef %0) local_unnamed_addr norecurse nounwind {
  tail call void @llvm.write_register.i64(metadata !{!"fpcr"}, i64 %0)
  ret void
}

declare void @llvm.write_register.i64(metadata, i64) nocallback nounwind

define i1 @looptree_start_thread(ptr noundef %0, ptr noundef %1, ptr noundef %2) local_unnamed_addr nounwind {
  %4 = alloca %looptree.system.struct.Mutex, align 8
  %5 = alloca %looptree.system.struct.Mutex, align 8
  %6 = alloca %looptree.system.struct.Mutex, align 8
  %7 = call i32 @sigfillset(ptr noundef nonnull %4) nobuiltin nounwind
  br label %16

8:
  %9 = call i32 @pthread_attr_init(ptr noundef nonnull %6) nobuiltin nounwind
  %10 = call i32 @pthread_attr_setstacksize(ptr noundef nonnull %6, i64 noundef 8388608) nobuiltin nounwind
  %11 = call i32 @pthread_sigmask(i32 noundef 0, ptr noundef nonnull %4, ptr noundef nonnull %5) nobuiltin nounwind
  %12 = call i32 @pthread_create(ptr noundef %0, ptr noundef nonnull %6, ptr noundef %1, ptr noundef %2) nobuiltin nounwind
  %13 = call i32 @pthread_sigmask(i32 noundef 2, ptr noundef nonnull %5, ptr noundef null) nobuiltin nounwind
  %14 = call i32 @pthread_attr_destroy(ptr noundef nonnull %6) nobuiltin nounwind
  %15 = icmp eq i32 %12, 0
  ret i1 %15

16:
  %17 = phi i64 [ 0, %3 ], [ %21, %16 ]
  %18 = getelementptr inbounds [5 x i32], ptr @looptree.system.looptree_start_thread.faults, i64 0, i64 %17
  %19 = load i32, ptr %18, align 4
  %20 = call i32 @sigdelset(ptr noundef nonnull %4, i32 noundef %19) nobuiltin nounwind
  %21 = add nuw nsw i64 %17, 1
  %22 = icmp eq i64 %21, 5
  br i1 %22, label %8, label %16
}

declare i32 @sigfillset(ptr noundef) local_unnamed_addr

declare i32 @sigdelset(ptr noundef, i32 noundef) local_unnamed_addr

declare i32 @pthread_attr_init(ptr noundef) local_unnamed_addr

declare i32 @pthread_attr_setstacksize(ptr noundef, i64 noundef) local_unnamed_addr

declare i32 @pthread_sigmask(i32 noundef, ptr noundef, ptr noundef) local_unnamed_addr

declare i32 @pthread_create(ptr noundef, ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr

declare i32 @pthread_attr_destroy(ptr noundef) local_unnamed_addr

define ptr @looptree_lowest_frame() local_unnamed_addr nounwind {
  %1 = alloca ptr, align 8
  %2 = alloca %looptree.system.struct.Mutex, align 8
  %3 = alloca i64, align 8
  %4 = tail call i32 @pthread_once(ptr noundef nonnull @looptree.system.looptree_lowest_frame.once, ptr noundef nonnull @looptree.system.make_floor_key) nobuiltin nounwind
  %5 = load i8, ptr @looptree.system.has_floor_key, align 4
  %6 = trunc nuw i8 %5 to i1
  br i1 %6, label %8, label %7

7:
  br label %12

8:
  %9 = load i32, ptr @looptree.system.floor_key, align 4
  %10 = tail call ptr @pthread_getspecific(i32 noundef %9) nobuiltin nounwind
  %11 = icmp eq ptr %10, null
  br i1 %11, label %12, label %37

12:
  %13 = tail call ptr @pthread_self() nobuiltin nounwind
  %14 = call i32 @pthread_getattr_np(ptr noundef %13, ptr noundef nonnull %2) nobuiltin nounwind
  %15 = icmp eq i32 %14, 0
  br i1 %15, label %19, label %16

16:
  %17 = call ptr @llvm.frameaddress.p0(i32 0)
  %18 = getelementptr inbounds i8, ptr %17, i64 -786432
  br label %35

19:
  %20 = call i32 @pthread_attr_getstack(ptr noundef nonnull %2, ptr noundef nonnull %1, ptr noundef nonnull %3) nobuiltin nounwind
  %21 = call i32 @pthread_attr_destroy(ptr noundef nonnull %2) nobuiltin nounwind
  %22 = load ptr, ptr %1, align 8
  %23 = load i64, ptr %3, align 8
  %24 = getelementptr inbounds i8, ptr %22, i64 %23
  %25 = call i64 @llvm.umin.i64(i64 %23, i64 268435456)
  %26 = lshr i64 %25, 2
  %27 = mul nsw i64 %26, -3
  %28 = getelementptr inbounds i8, ptr %24, i64 %27
  %29 = load i8, ptr @looptree.system.has_floor_key, align 4
  %30 = trunc nuw i8 %29 to i1
  br i1 %30, label %31, label %34

31:
  %32 = load i32, ptr @looptree.system.floor_key, align 4
  %33 = call i32 @pthread_setspecific(i32 noundef %32, ptr noundef %28) nobuiltin nounwind
  br label %34

34:
  br label %35

35:
  %36 = phi ptr [ %18, %16 ], [ %28, %34 ]
  br label %37

37:
  %38 = phi ptr [ %36, %35 ], [ %10, %8 ]
  ret ptr %38
}

declare i32 @pthread_once(ptr noundef, ptr noundef) local_unnamed_addr

define internal void @looptree.system.make_floor_key() nounwind {
  %1 = tail call i32 @pthread_key_create(ptr noundef nonnull @looptree.system.floor_key, ptr noundef null) nobuiltin nounwind
  %2 = icmp eq i32 %1, 0
  %3 = zext i1 %2 to i8
  store i8 %3, ptr @looptree.system.has_floor_key, align 4
  ret void
}

declare ptr @pthread_getspecific(i32 noundef) local_unnamed_addr

declare i32 @pthread_getattr_np(ptr noundef, ptr noundef) local_unnamed_addr

declare ptr @pthread_self() local_unnamed_addr

declare ptr @llvm.frameaddress.p0(i32 immarg) mustprogress nocallback nofree nosync nounwind willreturn memory(none)

declare i32 @pthread_attr_getstack(ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr

declare i32 @pthread_setspecific(i32 noundef, ptr noundef) local_unnamed_addr

define void @looptree_at_unload(ptr noundef %0, ptr noundef %1) local_unnamed_addr nounwind {
  %3 = tail call i32 @__cxa_atexit(ptr noundef %0, ptr noundef %1, ptr noundef nonnull @__dso_handle) nobuiltin nounwind
  ret void
}

declare i32 @__cxa_atexit(ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr

define void @looptree_advise_huge_pages(ptr noundef %0, i64 noundef %1) local_unnamed_addr nounwind {
  %3 = tail call align 4096 ptr @llvm.ptrmask.p0.i64(ptr %0, i64 -4096)
  %4 = tail call i32 @madvise(ptr noundef %3, i64 noundef %1, i32 noundef 14) nobuiltin nounwind
  ret void
}

declare i32 @madvise(ptr noundef, i64 noundef, i32 noundef) local_unnamed_addr

declare ptr @llvm.ptrmask.p0.i64(ptr, i64) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare i32 @pthread_key_create(ptr noundef, ptr noundef) local_unnamed_addr

declare i64 @llvm.umin.i64(i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)
