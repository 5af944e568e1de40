; Exports: looptree_count
; Made from statistics.c by tools/generate_runtime.py.

@looptree.statistics..str = private unnamed_addr constant [15 x i8] c"LOOPTREE_STATS\00", align 1
@looptree.statistics.report.causes = internal unnamed_addr constant [6 x ptr] [ptr null, ptr @looptree.statistics..str.1, ptr @looptree.statistics..str.2, ptr @looptree.statistics..str.3, ptr @looptree.statistics..str.4, ptr @looptree.statistics..str.5], align 16
@looptree.statistics..str.1 = private unnamed_addr constant [75 x i8] c"a counter, a subscript, a stride or an operand is outside what was assumed\00", align 1
@looptree.statistics..str.2 = private unnamed_addr constant [25 x i8] c"there is too little work\00", align 1
@looptree.statistics..str.3 = private unnamed_addr constant [46 x i8] c"arrays overlap, or there is no scratch memory\00", align 1
@looptree.statistics..str.4 = private unnamed_addr constant [33 x i8] c"a loop is too short for the plan\00", align 1
@looptree.statistics..str.5 = private unnamed_addr constant [62 x i8] c"the compiler's own loops were being timed, or had been faster\00", align 1
@looptree.statistics..str.6 = private unnamed_addr constant [41 x i8] c"%s: the guard held in %lld of %lld runs\0A\00", align 1
@looptree.statistics..str.7 = private unnamed_addr constant [14 x i8] c"    %lld: %s\0A\00", align 1

define void @looptree_count(ptr noundef %0, i64 noundef %1) local_unnamed_addr nounwind {
  %3 = getelementptr inbounds i8, ptr %0, i64 8
  %4 = load atomic i64, ptr %3 monotonic, align 8
  %5 = icmp eq i64 %4, 1
  br i1 %5, label %7, label %6

6:
  tail call fastcc void @looptree.statistics.count(ptr noundef nonnull %0, i64 noundef %1) cold nobuiltin
  br label %7

7:
  ret void
}

define internal fastcc void @looptree.statistics.count(ptr noundef %0, i64 noundef %1) unnamed_addr cold noinline nounwind optsize {
  %3 = getelementptr inbounds i8, ptr %0, i64 8
  %4 = load atomic i64, ptr %3 seq_cst, align 8
  %5 = icmp eq i64 %4, 0
  br i1 %5, label %6, label %22

6:
  %7 = tail call ptr @getenv(ptr noundef nonnull @looptree.statistics..str) nobuiltin nounwind
  %8 = icmp eq ptr %7, null
  br i1 %8, label %9, label %11

9:
  %10 = atomicrmw xchg ptr %3, i64 1 seq_cst, align 8
  br label %22

11:
  %12 = load i8, ptr %7, align 1
  %13 = icmp ne i8 %12, 0
  %14 = icmp ne i8 %12, 48
  %15 = and i1 %13, %14
  %16 = freeze i1 %15
  %17 = select i1 %16, i64 2, i64 1
  %18 = atomicrmw xchg ptr %3, i64 %17 seq_cst, align 8
  %19 = icmp eq i64 %18, 0
  %20 = and i1 %19, %16
  br i1 %20, label %21, label %22

21:
  tail call void @looptree_at_unload(ptr noundef nonnull @looptree.statistics.report, ptr noundef nonnull %0) nobuiltin nounwind
  br label %22

22:
  %23 = icmp eq i64 %1, -1
  br i1 %23, label %28, label %24

24:
  %25 = getelementptr inbounds i8, ptr %0, i64 16
  %26 = getelementptr inbounds [6 x i64], ptr %25, i64 0, i64 %1
  %27 = atomicrmw add ptr %26, i64 1 seq_cst, align 8
  br label %28

28:
  ret void
}

declare ptr @getenv(ptr noundef) local_unnamed_addr

declare void @looptree_at_unload(ptr noundef, ptr noundef) local_unnamed_addr

define internal void @looptree.statistics.report(ptr nocapture noundef readonly %0) nounwind {
  %2 = getelementptr inbounds i8, ptr %0, i64 16
  br label %7

3:
  %4 = load ptr, ptr %0, align 8
  %5 = load atomic i64, ptr %2 seq_cst, align 8
  %6 = tail call i32 (i32, ptr, ...) @dprintf(i32 noundef 2, ptr noundef nonnull @looptree.statistics..str.6, ptr noundef %4, i64 noundef %5, i64 noundef %12) nobuiltin nounwind
  br label %16

7:
  %8 = phi i64 [ 0, %1 ], [ %13, %7 ]
  %9 = phi i64 [ 0, %1 ], [ %12, %7 ]
  %10 = getelementptr inbounds [6 x i64], ptr %2, i64 0, i64 %8
  %11 = load atomic i64, ptr %10 seq_cst, align 8
  %12 = add nsw i64 %11, %9
  %13 = add nuw nsw i64 %8, 1
  %14 = icmp eq i64 %13, 6
  br i1 %14, label %3, label %7

15:
  ret void

16:
  %17 = phi i64 [ 1, %3 ], [ %27, %26 ]
  %18 = getelementptr inbounds [6 x i64], ptr %2, i64 0, i64 %17
  %19 = load atomic i64, ptr %18 seq_cst, align 8
  %20 = icmp eq i64 %19, 0
  br i1 %20, label %26, label %21

21:
  %22 = load atomic i64, ptr %18 seq_cst, align 8
  %23 = getelementptr inbounds [6 x ptr], ptr @looptree.statistics.report.causes, i64 0, i64 %17
  %24 = load ptr, ptr %23, align 8
  %25 = tail call i32 (i32, ptr, ...) @dprintf(i32 noundef 2, ptr noundef nonnull @looptree.statistics..str.7, i64 noundef %22, ptr noundef %24) nobuiltin nounwind
  br label %26

26:
  %27 = add nuw nsw i64 %17, 1
  %28 = icmp eq i64 %27, 6
  br i1 %28, label %15, label %16
}

declare i32 @dprintf(i32 noundef, ptr noundef, ...) local_unnamed_addr
