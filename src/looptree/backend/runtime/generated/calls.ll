; Exports: looptree_fail looptree_discard looptree_allocate looptree_free looptree_release
; Made from calls.c by tools/generate_runtime.py.

@looptree.calls.next_slot = internal global i64 0, align 8
@looptree.calls.kept_bytes = internal global i64 0, align 8
@looptree.calls.kept = internal global [16 x ptr] zeroinitializer, align 16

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

define void @looptree_discard(ptr nocapture noundef readonly %0) local_unnamed_addr nounwind {
  %2 = getelementptr inbounds i8, ptr %0, i64 16
  %3 = load ptr, ptr %2, align 16
  %4 = getelementptr inbounds i8, ptr %0, i64 32
  %5 = load i64, ptr %4, align 32
  %6 = add i64 %5, -33554433
  %7 = icmp ult i64 %6, -33292289
  br i1 %7, label %8, label %9

8:
  tail call void @free(ptr noundef %3) nobuiltin nounwind
  br label %42

9:
  store i64 %5, ptr %3, align 8
  %10 = atomicrmw add ptr @looptree.calls.next_slot, i64 1 seq_cst, align 8
  %11 = load i64, ptr %3, align 8
  %12 = atomicrmw add ptr @looptree.calls.kept_bytes, i64 %11 seq_cst, align 8
  %13 = and i64 %10, 15
  %14 = getelementptr inbounds [16 x ptr], ptr @looptree.calls.kept, i64 0, i64 %13
  %15 = ptrtoint ptr %3 to i64
  %16 = atomicrmw xchg ptr %14, i64 %15 seq_cst, align 8
  %17 = inttoptr i64 %16 to ptr
  %18 = icmp eq i64 %16, 0
  br i1 %18, label %22, label %19

19:
  %20 = load i64, ptr %17, align 8
  %21 = atomicrmw sub ptr @looptree.calls.kept_bytes, i64 %20 seq_cst, align 8
  br label %22

22:
  tail call void @free(ptr noundef %17) nobuiltin nounwind
  %23 = load atomic i64, ptr @looptree.calls.kept_bytes seq_cst, align 8
  %24 = icmp ugt i64 %23, 67108864
  br i1 %24, label %25, label %42

25:
  %26 = phi i64 [ %37, %36 ], [ 1, %22 ]
  %27 = add i64 %26, %10
  %28 = and i64 %27, 15
  %29 = getelementptr inbounds [16 x ptr], ptr @looptree.calls.kept, i64 0, i64 %28
  %30 = atomicrmw xchg ptr %29, i64 0 seq_cst, align 8
  %31 = inttoptr i64 %30 to ptr
  %32 = icmp eq i64 %30, 0
  br i1 %32, label %36, label %33

33:
  %34 = load i64, ptr %31, align 8
  %35 = atomicrmw sub ptr @looptree.calls.kept_bytes, i64 %34 seq_cst, align 8
  br label %36

36:
  tail call void @free(ptr noundef %31) nobuiltin nounwind
  %37 = add nuw nsw i64 %26, 1
  %38 = load atomic i64, ptr @looptree.calls.kept_bytes seq_cst, align 8
  %39 = icmp ugt i64 %38, 67108864
  %40 = icmp ult i64 %26, 15
  %41 = and i1 %39, %40
  br i1 %41, label %25, label %42

42:
  ret void
}

declare void @free(ptr noundef) local_unnamed_addr

define ptr @looptree_allocate(ptr noundef %0, i64 noundef %1, i64 noundef %2) local_unnamed_addr nounwind {
  %4 = icmp ugt i64 %1, 1024
  %5 = icmp ugt i64 %2, 64
  %6 = or i1 %4, %5
  br i1 %6, label %11, label %7

7:
  %8 = getelementptr inbounds i8, ptr %0, i64 88
  %9 = load i32, ptr %8, align 8
  %10 = icmp eq i32 %9, 0
  br i1 %10, label %13, label %11

11:
  %12 = tail call fastcc ptr @looptree.calls.allocate(ptr noundef %0, i64 noundef %1, i64 noundef %2, i64 noundef -1) nobuiltin
  br label %32

13:
  %14 = tail call i64 @llvm.umax.i64(i64 %1, i64 64)
  %15 = add nsw i64 %14, -1
  %16 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %15, i1 true)
  %17 = trunc nuw nsw i64 %16 to i32
  %18 = sub nuw nsw i32 58, %17
  %19 = zext nneg i32 %18 to i64
  %20 = getelementptr inbounds i8, ptr %0, i64 40
  %21 = getelementptr inbounds [5 x ptr], ptr %20, i64 0, i64 %19
  %22 = load ptr, ptr %21, align 8
  %23 = icmp eq ptr %22, null
  br i1 %23, label %24, label %28

24:
  %25 = shl nuw nsw i32 64, %18
  %26 = zext nneg i32 %25 to i64
  %27 = tail call fastcc ptr @looptree.calls.allocate(ptr noundef nonnull %0, i64 noundef %26, i64 noundef %2, i64 noundef %19) nobuiltin
  br label %32

28:
  %29 = getelementptr inbounds i8, ptr %22, i64 40
  %30 = load ptr, ptr %29, align 8
  store ptr %30, ptr %21, align 8
  %31 = getelementptr inbounds i8, ptr %22, i64 64
  br label %32

32:
  %33 = phi ptr [ %12, %11 ], [ %31, %28 ], [ %27, %24 ]
  ret ptr %33
}

define internal fastcc ptr @looptree.calls.allocate(ptr noundef %0, i64 noundef %1, i64 noundef %2, i64 noundef %3) unnamed_addr nounwind {
  %5 = add i64 %2, 63
  %6 = tail call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %1, i64 %5)
  %7 = extractvalue { i64, i1 } %6, 1
  %8 = extractvalue { i64, i1 } %6, 0
  br i1 %7, label %85, label %9

9:
  %10 = add i64 %8, -33554433
  %11 = icmp ult i64 %10, -33292289
  br i1 %11, label %50, label %12

12:
  %13 = tail call range(i64 38, 65) i64 @llvm.ctlz.i64(i64 %8, i1 true)
  %14 = sub nuw nsw i64 60, %13
  %15 = shl nsw i64 -1, %14
  %16 = xor i64 %15, -1
  %17 = add nuw nsw i64 %8, %16
  %18 = and i64 %17, %15
  %19 = load atomic i64, ptr @looptree.calls.next_slot seq_cst, align 8
  br label %20

20:
  %21 = phi i64 [ 16, %12 ], [ %48, %47 ]
  %22 = phi i64 [ %19, %12 ], [ %23, %47 ]
  %23 = add i64 %22, -1
  %24 = and i64 %23, 15
  %25 = getelementptr inbounds [16 x ptr], ptr @looptree.calls.kept, i64 0, i64 %24
  %26 = load atomic ptr, ptr %25 seq_cst, align 8
  %27 = icmp eq ptr %26, null
  br i1 %27, label %47, label %28

28:
  %29 = atomicrmw xchg ptr %25, i64 0 seq_cst, align 8
  %30 = icmp eq i64 %29, 0
  br i1 %30, label %39, label %31

31:
  %32 = inttoptr i64 %29 to ptr
  %33 = load i64, ptr %32, align 8
  %34 = atomicrmw sub ptr @looptree.calls.kept_bytes, i64 %33 seq_cst, align 8
  %35 = load i64, ptr %32, align 8
  %36 = icmp eq i64 %35, %18
  br i1 %36, label %57, label %37

37:
  %38 = atomicrmw add ptr @looptree.calls.kept_bytes, i64 %35 seq_cst, align 8
  br label %39

39:
  %40 = atomicrmw xchg ptr %25, i64 %29 seq_cst, align 8
  %41 = inttoptr i64 %40 to ptr
  %42 = icmp eq i64 %40, 0
  br i1 %42, label %46, label %43

43:
  %44 = load i64, ptr %41, align 8
  %45 = atomicrmw sub ptr @looptree.calls.kept_bytes, i64 %44 seq_cst, align 8
  br label %46

46:
  tail call void @free(ptr noundef %41) nobuiltin nounwind
  br label %47

47:
  %48 = add nsw i64 %21, -1
  %49 = icmp eq i64 %48, 0
  br i1 %49, label %50, label %20

50:
  %51 = phi i64 [ %8, %9 ], [ %18, %47 ]
  %52 = tail call ptr @malloc(i64 noundef %51) nobuiltin nounwind
  %53 = icmp eq ptr %52, null
  br i1 %53, label %85, label %54

54:
  %55 = icmp ugt i64 %1, 4194303
  br i1 %55, label %56, label %57

56:
  tail call void @looptree_advise_huge_pages(ptr noundef nonnull %52, i64 noundef %51) nobuiltin nounwind
  br label %57

57:
  %58 = phi i64 [ %51, %56 ], [ %51, %54 ], [ %18, %31 ]
  %59 = phi ptr [ %52, %56 ], [ %52, %54 ], [ %32, %31 ]
  %60 = getelementptr i8, ptr %59, i64 63
  %61 = getelementptr i8, ptr %60, i64 %2
  %62 = sub i64 0, %2
  %63 = tail call ptr @llvm.ptrmask.p0.i64(ptr %61, i64 %62)
  %64 = getelementptr inbounds i8, ptr %63, i64 -64
  %65 = getelementptr inbounds i8, ptr %63, i64 -48
  store ptr %59, ptr %65, align 16
  %66 = getelementptr inbounds i8, ptr %63, i64 -40
  store i64 %3, ptr %66, align 8
  %67 = getelementptr inbounds i8, ptr %63, i64 -32
  store i64 %58, ptr %67, align 32
  %68 = getelementptr inbounds i8, ptr %63, i64 -8
  store i64 0, ptr %68, align 8
  %69 = getelementptr inbounds i8, ptr %0, i64 24
  %70 = getelementptr inbounds i8, ptr %63, i64 -56
  store ptr %69, ptr %70, align 8
  %71 = getelementptr inbounds i8, ptr %0, i64 92
  %72 = getelementptr inbounds i8, ptr %0, i64 88
  br label %73

73:
  %74 = load i32, ptr %72, align 8
  %75 = icmp eq i32 %74, 0
  br i1 %75, label %79, label %76

76:
  %77 = atomicrmw xchg ptr %71, i32 1 acquire, align 4
  %78 = icmp eq i32 %77, 0
  br i1 %78, label %79, label %73

79:
  %80 = load ptr, ptr %69, align 8
  store ptr %80, ptr %64, align 64
  %81 = icmp eq ptr %80, null
  br i1 %81, label %84, label %82

82:
  %83 = getelementptr inbounds i8, ptr %80, i64 8
  store ptr %64, ptr %83, align 8
  br label %84

84:
  store ptr %64, ptr %69, align 8
  store atomic i32 0, ptr %71 release, align 4
  br label %85

85:
  %86 = phi ptr [ null, %4 ], [ %63, %84 ], [ null, %50 ]
  ret ptr %86
}

declare i64 @llvm.ctlz.i64(i64, i1 immarg) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

define void @looptree_free(ptr nocapture noundef %0, ptr noundef %1) local_unnamed_addr nounwind {
  %3 = icmp eq ptr %1, null
  br i1 %3, label %46, label %4

4:
  %5 = getelementptr inbounds i8, ptr %1, i64 -64
  %6 = getelementptr inbounds i8, ptr %1, i64 -40
  %7 = load i64, ptr %6, align 8
  %8 = icmp eq i64 %7, -1
  br i1 %8, label %28, label %9

9:
  %10 = getelementptr inbounds i8, ptr %0, i64 88
  %11 = load i32, ptr %10, align 8
  %12 = icmp eq i32 %11, 0
  br i1 %12, label %13, label %28

13:
  %14 = getelementptr inbounds i8, ptr %0, i64 40
  %15 = getelementptr inbounds [5 x ptr], ptr %14, i64 0, i64 %7
  %16 = load ptr, ptr %15, align 8
  %17 = getelementptr inbounds i8, ptr %1, i64 -24
  store ptr %16, ptr %17, align 8
  %18 = icmp eq ptr %16, null
  br i1 %18, label %19, label %21

19:
  %20 = getelementptr inbounds i8, ptr %1, i64 -16
  store i64 1, ptr %20, align 16
  br label %27

21:
  %22 = getelementptr inbounds i8, ptr %16, i64 48
  %23 = load i64, ptr %22, align 16
  %24 = add nsw i64 %23, 1
  %25 = getelementptr inbounds i8, ptr %1, i64 -16
  store i64 %24, ptr %25, align 16
  %26 = icmp sgt i64 %23, 31
  br i1 %26, label %28, label %27

27:
  store ptr %5, ptr %15, align 8
  br label %46

28:
  %29 = getelementptr inbounds i8, ptr %0, i64 92
  %30 = getelementptr inbounds i8, ptr %0, i64 88
  br label %31

31:
  %32 = load i32, ptr %30, align 8
  %33 = icmp eq i32 %32, 0
  br i1 %33, label %37, label %34

34:
  %35 = atomicrmw xchg ptr %29, i32 1 acquire, align 4
  %36 = icmp eq i32 %35, 0
  br i1 %36, label %37, label %31

37:
  %38 = load ptr, ptr %5, align 64
  %39 = getelementptr inbounds i8, ptr %1, i64 -56
  %40 = load ptr, ptr %39, align 8
  store ptr %38, ptr %40, align 8
  %41 = icmp eq ptr %38, null
  br i1 %41, label %45, label %42

42:
  %43 = load ptr, ptr %39, align 8
  %44 = getelementptr inbounds i8, ptr %38, i64 8
  store ptr %43, ptr %44, align 8
  br label %45

45:
  store atomic i32 0, ptr %29 release, align 4
  tail call void @looptree_discard(ptr noundef nonnull %5) nobuiltin
  br label %46

46:
  ret void
}

define void @looptree_release(ptr nocapture noundef readonly %0) local_unnamed_addr nounwind {
  %2 = getelementptr inbounds i8, ptr %0, i64 24
  %3 = load ptr, ptr %2, align 8
  %4 = icmp eq ptr %3, null
  br i1 %4, label %5, label %6

5:
  ret void

6:
  %7 = phi ptr [ %8, %6 ], [ %3, %1 ]
  %8 = load ptr, ptr %7, align 64
  tail call void @looptree_discard(ptr noundef nonnull %7) nobuiltin
  %9 = icmp eq ptr %8, null
  br i1 %9, label %5, label %6
}

declare { i64, i1 } @llvm.uadd.with.overflow.i64(i64, i64) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare ptr @malloc(i64 noundef) local_unnamed_addr

declare void @looptree_advise_huge_pages(ptr noundef, i64 noundef) local_unnamed_addr

declare ptr @llvm.ptrmask.p0.i64(ptr, i64) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare i64 @llvm.umax.i64(i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)
