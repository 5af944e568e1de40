; Exports: looptree_pause looptree_float_mode looptree_set_float_mode looptree_start_thread looptree_lowest_frame looptree_at_unload looptree_advise_huge_pages
; Made from system.c by tools/generate_runtime.py.

%looptree.system.struct.Mutex = type { [16 x i64] }

@looptree.system.looptree_start_thread.faults = internal unnamed_addr constant [5 x i32] [i32 4, i32 5, i32 10, i32 8, i32 11], align 4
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

define zeroext i1 @looptree_start_thread(ptr noundef %0, ptr noundef %1, ptr noundef %2) local_unnamed_addr nounwind {
  %4 = alloca %looptree.system.struct.Mutex, align 8
  %5 = alloca %looptree.system.struct.Mutex, align 8
  %6 = alloca %looptree.system.struct.Mutex, align 8
  %7 = call i32 @sigfillset(ptr noundef nonnull %4) nobuiltin nounwind
  br label %16

8:
  %9 = call i32 @pthread_attr_init(ptr noundef nonnull %6) nobuiltin nounwind
  %10 = call i32 @pthread_attr_setstacksize(ptr noundef nonnull %6, i64 noundef 8388608) nobuiltin nounwind
  %11 = call i32 @pthread_sigmask(i32 noundef 1, ptr noundef nonnull %4, ptr noundef nonnull %5) nobuiltin nounwind
  %12 = call i32 @pthread_create(ptr noundef %0, ptr noundef nonnull %6, ptr noundef %1, ptr noundef %2) nobuiltin nounwind
  %13 = call i32 @pthread_sigmask(i32 noundef 3, ptr noundef nonnull %5, ptr noundef null) nobuiltin nounwind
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
  %1 = tail call ptr @pthread_self() nobuiltin nounwind
  %2 = tail call ptr @pthread_get_stackaddr_np(ptr noundef %1) nobuiltin nounwind
  %3 = tail call ptr @pthread_self() nobuiltin nounwind
  %4 = tail call i64 @pthread_get_stacksize_np(ptr noundef %3) nobuiltin nounwind
  %5 = tail call i64 @llvm.umin.i64(i64 %4, i64 268435456)
  %6 = lshr i64 %5, 2
  %7 = mul nsw i64 %6, -3
  %8 = getelementptr inbounds i8, ptr %2, i64 %7
  ret ptr %8
}

declare ptr @pthread_get_stackaddr_np(ptr noundef) local_unnamed_addr

declare ptr @pthread_self() local_unnamed_addr

declare i64 @pthread_get_stacksize_np(ptr noundef) local_unnamed_addr

define void @looptree_at_unload(ptr noundef %0, ptr noundef %1) local_unnamed_addr nounwind {
  %3 = tail call i32 @__cxa_atexit(ptr noundef %0, ptr noundef %1, ptr noundef nonnull @__dso_handle) nobuiltin nounwind
  ret void
}

declare i32 @__cxa_atexit(ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr

define void @looptree_advise_huge_pages(ptr nocapture noundef readnone %0, i64 noundef %1) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  ret void
}

declare i64 @llvm.umin.i64(i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)
