; Exports: looptree_launch
; Made from launch.c by tools/generate_runtime.py.

%looptree.launch.struct.Launch = type { ptr, ptr, ptr, i64 }

@looptree_tick = external local_unnamed_addr global i64, align 8

define void @looptree_launch(ptr noundef %0, ptr noundef %1, ptr noundef %2, i64 noundef %3, i64 noundef %4) local_unnamed_addr nounwind {
  %6 = alloca %looptree.launch.struct.Launch, align 8
  %7 = icmp slt i64 %4, 2
  %8 = icmp slt i64 %3, 2
  %9 = or i1 %8, %7
  br i1 %9, label %10, label %11

10:
  tail call void %1(ptr noundef %2, i64 noundef 0, i64 noundef %3, i64 noundef 0) nobuiltin nounwind
  br label %27

11:
  %12 = getelementptr inbounds i8, ptr %0, i64 88
  %13 = load i32, ptr %12, align 8
  %14 = icmp eq i32 %13, 0
  br i1 %14, label %15, label %21

15:
  store i32 1, ptr %12, align 8
  store ptr %0, ptr %6, align 8
  %16 = getelementptr inbounds i8, ptr %6, i64 8
  store ptr %1, ptr %16, align 8
  %17 = getelementptr inbounds i8, ptr %6, i64 16
  store ptr %2, ptr %17, align 8
  %18 = getelementptr inbounds i8, ptr %6, i64 24
  %19 = load atomic i64, ptr @looptree_tick seq_cst, align 8
  %20 = and i64 %19, -2
  store i64 %20, ptr %18, align 8
  call void @looptree_parallel_for(ptr noundef nonnull @looptree.launch.run_chunk, ptr noundef nonnull %6, i64 noundef %3, i64 noundef %4, ptr noundef nonnull @looptree.launch.watch) nobuiltin nounwind
  store i32 0, ptr %12, align 8
  br label %27

21:
  store ptr %0, ptr %6, align 8
  %22 = getelementptr inbounds i8, ptr %6, i64 8
  store ptr %1, ptr %22, align 8
  %23 = getelementptr inbounds i8, ptr %6, i64 16
  store ptr %2, ptr %23, align 8
  %24 = getelementptr inbounds i8, ptr %6, i64 24
  %25 = load atomic i64, ptr @looptree_tick seq_cst, align 8
  %26 = and i64 %25, -2
  store i64 %26, ptr %24, align 8
  call void @looptree_parallel_for(ptr noundef nonnull @looptree.launch.run_chunk, ptr noundef nonnull %6, i64 noundef %3, i64 noundef %4, ptr noundef nonnull @looptree.launch.watch) nobuiltin nounwind
  br label %27

27:
  ret void
}

declare void @looptree_parallel_for(ptr noundef, ptr noundef, i64 noundef, i64 noundef, ptr noundef) local_unnamed_addr

define internal void @looptree.launch.run_chunk(ptr nocapture noundef %0, i64 noundef %1, i64 noundef %2, i64 noundef %3) nounwind {
  %5 = icmp eq i64 %3, 0
  br i1 %5, label %6, label %14

6:
  %7 = getelementptr inbounds i8, ptr %0, i64 24
  %8 = load i64, ptr %7, align 8
  %9 = load atomic i64, ptr @looptree_tick seq_cst, align 8
  %10 = icmp eq i64 %8, %9
  br i1 %10, label %14, label %11

11:
  %12 = load ptr, ptr %0, align 8
  %13 = tail call i64 @looptree_poll(ptr noundef %12) nobuiltin nounwind
  store i64 %13, ptr %7, align 8
  br label %14

14:
  %15 = load ptr, ptr %0, align 8
  %16 = load atomic ptr, ptr %15 seq_cst, align 8
  %17 = icmp eq ptr %16, null
  br i1 %17, label %18, label %23

18:
  %19 = getelementptr inbounds i8, ptr %0, i64 8
  %20 = load ptr, ptr %19, align 8
  %21 = getelementptr inbounds i8, ptr %0, i64 16
  %22 = load ptr, ptr %21, align 8
  tail call void %20(ptr noundef %22, i64 noundef %1, i64 noundef %2, i64 noundef %3) nobuiltin nounwind
  br label %23

23:
  ret void
}

define internal void @looptree.launch.watch(ptr nocapture noundef %0) nounwind {
  %2 = getelementptr inbounds i8, ptr %0, i64 24
  %3 = load i64, ptr %2, align 8
  %4 = load atomic i64, ptr @looptree_tick seq_cst, align 8
  %5 = icmp eq i64 %3, %4
  br i1 %5, label %9, label %6

6:
  %7 = load ptr, ptr %0, align 8
  %8 = tail call i64 @looptree_poll(ptr noundef %7) nobuiltin nounwind
  store i64 %8, ptr %2, align 8
  br label %9

9:
  ret void
}

declare i64 @looptree_poll(ptr noundef) local_unnamed_addr
