; Exports: looptree_fail looptree_allocate looptree_free
; Made from calls.c by tools/generate_runtime.py.

define void @looptree_fail(ptr nocapture noundef %0, ptr noundef %1, i64 noundef %2, i64 noundef %3) local_unnamed_addr mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite) {
  %5 = ptrtoint ptr %1 to i64
  %6 = cmpxchg ptr %0, i64 0, i64 %5 seq_cst seq_cst, align 8
  %7 = extractvalue { i64, i1 } %6, 1
  br i1 %7, label %8, label %11

8:
  %9 = getelementptr inbounds i8, ptr %0, i64 8
  store i64 %2, ptr %9, align 8
  %10 = getelementptr inbounds i8, ptr %0, i64 16
  store i64 %3, ptr %10, align 8
  br label %11

11:
  ret void
}

define ptr @looptree_allocate(ptr noundef %0, i64 noundef %1, i64 noundef %2) local_unnamed_addr nounwind {
  %4 = add i64 %2, 63
  %5 = tail call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %1, i64 %4)
  %6 = extractvalue { i64, i1 } %5, 1
  %7 = extractvalue { i64, i1 } %5, 0
  br i1 %6, label %33, label %8

8:
  %9 = tail call ptr @malloc(i64 noundef %7) nobuiltin nounwind
  %10 = icmp eq ptr %9, null
  br i1 %10, label %33, label %11

11:
  %12 = icmp ugt i64 %1, 4194303
  br i1 %12, label %13, label %14

13:
  tail call void @looptree_advise_huge_pages(ptr noundef nonnull %9, i64 noundef %7) nobuiltin nounwind
  br label %14

14:
  %15 = getelementptr i8, ptr %9, i64 63
  %16 = getelementptr i8, ptr %15, i64 %2
  %17 = sub i64 0, %2
  %18 = tail call ptr @llvm.ptrmask.p0.i64(ptr %16, i64 %17)
  %19 = getelementptr inbounds i8, ptr %18, i64 -48
  store ptr %9, ptr %19, align 16
  %20 = getelementptr inbounds i8, ptr %0, i64 24
  %21 = getelementptr inbounds i8, ptr %18, i64 -56
  store ptr %20, ptr %21, align 8
  %22 = getelementptr inbounds i8, ptr %0, i64 32
  br label %23

23:
  %24 = atomicrmw xchg ptr %22, i64 1 acquire, align 8
  %25 = icmp eq i64 %24, 0
  br i1 %25, label %26, label %23

26:
  %27 = getelementptr inbounds i8, ptr %18, i64 -64
  %28 = load ptr, ptr %20, align 8
  store ptr %28, ptr %27, align 64
  %29 = icmp eq ptr %28, null
  br i1 %29, label %32, label %30

30:
  %31 = getelementptr inbounds i8, ptr %28, i64 8
  store ptr %27, ptr %31, align 8
  br label %32

32:
  store ptr %27, ptr %20, align 8
  store atomic i64 0, ptr %22 release, align 8
  br label %33

33:
  %34 = phi ptr [ null, %3 ], [ %18, %32 ], [ null, %8 ]
  ret ptr %34
}

declare { i64, i1 } @llvm.uadd.with.overflow.i64(i64, i64) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare ptr @malloc(i64 noundef) local_unnamed_addr

declare void @looptree_advise_huge_pages(ptr noundef, i64 noundef) local_unnamed_addr

declare ptr @llvm.ptrmask.p0.i64(ptr, i64) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

define void @looptree_free(ptr nocapture noundef %0, ptr nocapture noundef readonly %1) local_unnamed_addr nounwind {
  %3 = getelementptr inbounds i8, ptr %0, i64 32
  br label %4

4:
  %5 = atomicrmw xchg ptr %3, i64 1 acquire, align 8
  %6 = icmp eq i64 %5, 0
  br i1 %6, label %7, label %4

7:
  %8 = getelementptr inbounds i8, ptr %1, i64 -64
  %9 = load ptr, ptr %8, align 64
  %10 = getelementptr inbounds i8, ptr %1, i64 -56
  %11 = load ptr, ptr %10, align 8
  store ptr %9, ptr %11, align 8
  %12 = icmp eq ptr %9, null
  br i1 %12, label %16, label %13

13:
  %14 = load ptr, ptr %10, align 8
  %15 = getelementptr inbounds i8, ptr %9, i64 8
  store ptr %14, ptr %15, align 8
  br label %16

16:
  store atomic i64 0, ptr %3 release, align 8
  %17 = getelementptr inbounds i8, ptr %1, i64 -48
  %18 = load ptr, ptr %17, align 16
  tail call void @free(ptr noundef %18) nobuiltin nounwind
  ret void
}

declare void @free(ptr noundef) local_unnamed_addr
