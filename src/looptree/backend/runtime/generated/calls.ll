; Exports: looptree_fail looptree_allocate looptree_free looptree_release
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
  %4 = icmp ugt i64 %1, 1024
  %5 = icmp ugt i64 %2, 64
  %6 = or i1 %4, %5
  br i1 %6, label %11, label %7

7:
  %8 = getelementptr inbounds i8, ptr %0, i64 80
  %9 = load i32, ptr %8, align 8
  %10 = icmp eq i32 %9, 0
  br i1 %10, label %46, label %11

11:
  %12 = add i64 %2, 63
  %13 = tail call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %1, i64 %12)
  %14 = extractvalue { i64, i1 } %13, 1
  %15 = extractvalue { i64, i1 } %13, 0
  br i1 %14, label %91, label %16

16:
  %17 = tail call ptr @malloc(i64 noundef %15) nobuiltin nounwind
  %18 = icmp eq ptr %17, null
  br i1 %18, label %91, label %19

19:
  %20 = icmp ugt i64 %1, 4194303
  br i1 %20, label %21, label %22

21:
  tail call void @looptree_advise_huge_pages(ptr noundef nonnull %17, i64 noundef %15) nobuiltin nounwind
  br label %22

22:
  %23 = getelementptr i8, ptr %17, i64 63
  %24 = getelementptr i8, ptr %23, i64 %2
  %25 = sub i64 0, %2
  %26 = tail call ptr @llvm.ptrmask.p0.i64(ptr %24, i64 %25)
  %27 = getelementptr inbounds i8, ptr %26, i64 -64
  %28 = getelementptr inbounds i8, ptr %26, i64 -48
  store ptr %17, ptr %28, align 16
  %29 = getelementptr inbounds i8, ptr %26, i64 -40
  store i64 -1, ptr %29, align 8
  %30 = getelementptr inbounds i8, ptr %0, i64 24
  %31 = getelementptr inbounds i8, ptr %26, i64 -56
  store ptr %30, ptr %31, align 8
  %32 = getelementptr inbounds i8, ptr %0, i64 84
  %33 = getelementptr inbounds i8, ptr %0, i64 80
  br label %34

34:
  %35 = load i32, ptr %33, align 8
  %36 = icmp eq i32 %35, 0
  br i1 %36, label %40, label %37

37:
  %38 = atomicrmw xchg ptr %32, i32 1 acquire, align 4
  %39 = icmp eq i32 %38, 0
  br i1 %39, label %40, label %34

40:
  %41 = load ptr, ptr %30, align 8
  store ptr %41, ptr %27, align 64
  %42 = icmp eq ptr %41, null
  br i1 %42, label %45, label %43

43:
  %44 = getelementptr inbounds i8, ptr %41, i64 8
  store ptr %27, ptr %44, align 8
  br label %45

45:
  store ptr %27, ptr %30, align 8
  store atomic i32 0, ptr %32 release, align 4
  br label %91

46:
  %47 = tail call i64 @llvm.umax.i64(i64 %1, i64 64)
  %48 = add nsw i64 %47, -1
  %49 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %48, i1 true)
  %50 = trunc nuw nsw i64 %49 to i32
  %51 = sub nuw nsw i32 58, %50
  %52 = zext nneg i32 %51 to i64
  %53 = getelementptr inbounds i8, ptr %0, i64 40
  %54 = getelementptr inbounds [5 x ptr], ptr %53, i64 0, i64 %52
  %55 = load ptr, ptr %54, align 8
  %56 = icmp eq ptr %55, null
  br i1 %56, label %57, label %87

57:
  %58 = add nuw nsw i64 %2, 63
  %59 = shl nuw nsw i32 64, %51
  %60 = zext nneg i32 %59 to i64
  %61 = add nuw nsw i64 %58, %60
  %62 = tail call ptr @malloc(i64 noundef %61) nobuiltin nounwind
  %63 = icmp eq ptr %62, null
  br i1 %63, label %91, label %64

64:
  %65 = getelementptr i8, ptr %62, i64 63
  %66 = getelementptr i8, ptr %65, i64 %2
  %67 = sub nsw i64 0, %2
  %68 = tail call ptr @llvm.ptrmask.p0.i64(ptr %66, i64 %67)
  %69 = getelementptr inbounds i8, ptr %68, i64 -64
  %70 = getelementptr inbounds i8, ptr %68, i64 -48
  store ptr %62, ptr %70, align 16
  %71 = getelementptr inbounds i8, ptr %68, i64 -40
  store i64 %52, ptr %71, align 8
  %72 = getelementptr inbounds i8, ptr %0, i64 24
  %73 = getelementptr inbounds i8, ptr %68, i64 -56
  store ptr %72, ptr %73, align 8
  %74 = getelementptr inbounds i8, ptr %0, i64 84
  br label %75

75:
  %76 = load i32, ptr %8, align 8
  %77 = icmp eq i32 %76, 0
  br i1 %77, label %81, label %78

78:
  %79 = atomicrmw xchg ptr %74, i32 1 acquire, align 4
  %80 = icmp eq i32 %79, 0
  br i1 %80, label %81, label %75

81:
  %82 = load ptr, ptr %72, align 8
  store ptr %82, ptr %69, align 64
  %83 = icmp eq ptr %82, null
  br i1 %83, label %86, label %84

84:
  %85 = getelementptr inbounds i8, ptr %82, i64 8
  store ptr %69, ptr %85, align 8
  br label %86

86:
  store ptr %69, ptr %72, align 8
  store atomic i32 0, ptr %74 release, align 4
  br label %91

87:
  %88 = getelementptr inbounds i8, ptr %55, i64 32
  %89 = load ptr, ptr %88, align 32
  store ptr %89, ptr %54, align 8
  %90 = getelementptr inbounds i8, ptr %55, i64 64
  br label %91

91:
  %92 = phi ptr [ %90, %87 ], [ null, %11 ], [ %26, %45 ], [ null, %16 ], [ %68, %86 ], [ null, %57 ]
  ret ptr %92
}

declare i64 @llvm.ctlz.i64(i64, i1 immarg) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

define void @looptree_free(ptr nocapture noundef %0, ptr noundef %1) local_unnamed_addr nounwind {
  %3 = icmp eq ptr %1, null
  br i1 %3, label %48, label %4

4:
  %5 = getelementptr inbounds i8, ptr %1, i64 -64
  %6 = getelementptr inbounds i8, ptr %1, i64 -40
  %7 = load i64, ptr %6, align 8
  %8 = icmp eq i64 %7, -1
  br i1 %8, label %28, label %9

9:
  %10 = getelementptr inbounds i8, ptr %0, i64 80
  %11 = load i32, ptr %10, align 8
  %12 = icmp eq i32 %11, 0
  br i1 %12, label %13, label %28

13:
  %14 = getelementptr inbounds i8, ptr %0, i64 40
  %15 = getelementptr inbounds [5 x ptr], ptr %14, i64 0, i64 %7
  %16 = load ptr, ptr %15, align 8
  %17 = getelementptr inbounds i8, ptr %1, i64 -32
  store ptr %16, ptr %17, align 32
  %18 = icmp eq ptr %16, null
  br i1 %18, label %19, label %21

19:
  %20 = getelementptr inbounds i8, ptr %1, i64 -24
  store i64 1, ptr %20, align 8
  br label %27

21:
  %22 = getelementptr inbounds i8, ptr %16, i64 40
  %23 = load i64, ptr %22, align 8
  %24 = add nsw i64 %23, 1
  %25 = getelementptr inbounds i8, ptr %1, i64 -24
  store i64 %24, ptr %25, align 8
  %26 = icmp sgt i64 %23, 31
  br i1 %26, label %28, label %27

27:
  store ptr %5, ptr %15, align 8
  br label %48

28:
  %29 = getelementptr inbounds i8, ptr %0, i64 84
  %30 = getelementptr inbounds i8, ptr %0, i64 80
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
  %46 = getelementptr inbounds i8, ptr %1, i64 -48
  %47 = load ptr, ptr %46, align 16
  tail call void @free(ptr noundef %47) nobuiltin nounwind
  br label %48

48:
  ret void
}

declare void @free(ptr noundef) local_unnamed_addr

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
  %9 = getelementptr inbounds i8, ptr %7, i64 16
  %10 = load ptr, ptr %9, align 16
  tail call void @free(ptr noundef %10) nobuiltin nounwind
  %11 = icmp eq ptr %8, null
  br i1 %11, label %5, label %6
}

declare { i64, i1 } @llvm.uadd.with.overflow.i64(i64, i64) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare ptr @malloc(i64 noundef) local_unnamed_addr

declare void @looptree_advise_huge_pages(ptr noundef, i64 noundef) local_unnamed_addr

declare ptr @llvm.ptrmask.p0.i64(ptr, i64) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare i64 @llvm.umax.i64(i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)
