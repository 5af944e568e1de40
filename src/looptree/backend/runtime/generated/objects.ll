; Exports: looptree_new_object looptree_new_owner looptree_reserve looptree_destroy looptree_truncate looptree_stack_address
; Made from objects.c by tools/generate_runtime.py.

define ptr @looptree_new_object(ptr noundef %0, i64 noundef %1, i64 noundef %2) local_unnamed_addr nounwind {
  %4 = add i64 %1, 56
  %5 = tail call ptr @looptree_allocate(ptr noundef %0, i64 noundef %4, i64 noundef 64) nobuiltin nounwind
  %6 = icmp eq ptr %5, null
  br i1 %6, label %18, label %7

7:
  %8 = getelementptr inbounds i8, ptr %5, i64 56
  %9 = icmp ne i64 %1, 0
  %10 = zext i1 %9 to i64
  store i64 1, ptr %5, align 8
  %11 = getelementptr inbounds i8, ptr %5, i64 8
  store i64 %2, ptr %11, align 8
  %12 = getelementptr inbounds i8, ptr %5, i64 16
  store i64 %1, ptr %12, align 8
  %13 = getelementptr inbounds i8, ptr %5, i64 24
  store ptr %8, ptr %13, align 8
  %14 = getelementptr inbounds i8, ptr %5, i64 32
  store i64 %10, ptr %14, align 8
  %15 = getelementptr inbounds i8, ptr %5, i64 40
  store i64 0, ptr %15, align 8
  %16 = getelementptr inbounds i8, ptr %5, i64 48
  store ptr null, ptr %16, align 8
  br i1 %9, label %17, label %18

17:
  tail call void @llvm.memset.p0.i64(ptr nonnull align 1 %8, i8 0, i64 %1, i1 false)
  br label %18

18:
  ret ptr %5
}

declare ptr @looptree_allocate(ptr noundef, i64 noundef, i64 noundef) local_unnamed_addr

declare void @llvm.memcpy.p0.p0.i64(ptr noalias nocapture writeonly, ptr noalias nocapture readonly, i64, i1 immarg) mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)

declare void @llvm.memset.p0.i64(ptr nocapture writeonly, i8, i64, i1 immarg) mustprogress nocallback nofree nounwind willreturn memory(argmem: write)

define ptr @looptree_new_owner(ptr noundef %0, ptr noundef %1) local_unnamed_addr nounwind {
  %3 = tail call ptr @looptree_allocate(ptr noundef %0, i64 noundef 56, i64 noundef 64) nobuiltin nounwind
  %4 = icmp eq ptr %3, null
  br i1 %4, label %13, label %5

5:
  %6 = getelementptr inbounds i8, ptr %3, i64 56
  store i64 1, ptr %3, align 8
  %7 = getelementptr inbounds i8, ptr %3, i64 8
  store i64 0, ptr %7, align 8
  %8 = getelementptr inbounds i8, ptr %3, i64 16
  store i64 0, ptr %8, align 8
  %9 = getelementptr inbounds i8, ptr %3, i64 24
  store ptr %6, ptr %9, align 8
  %10 = getelementptr inbounds i8, ptr %3, i64 32
  store i64 0, ptr %10, align 8
  %11 = getelementptr inbounds i8, ptr %3, i64 40
  store i64 0, ptr %11, align 8
  %12 = getelementptr inbounds i8, ptr %3, i64 48
  store ptr %1, ptr %12, align 8
  br label %13

13:
  ret ptr %3
}

define range(i64 0, 2) i64 @looptree_reserve(ptr noundef %0, ptr nocapture noundef %1, i64 noundef %2, i64 noundef %3, i64 noundef %4) local_unnamed_addr nounwind {
  %6 = alloca { ptr, ptr }, align 64
  %7 = alloca { ptr, i64, [8 x i8] }, align 8
  %8 = getelementptr inbounds i8, ptr %1, i64 32
  %9 = load i64, ptr %8, align 8
  %10 = mul nsw i64 %9, %3
  %11 = tail call { i64, i1 } @llvm.smul.with.overflow.i64(i64 %2, i64 %3)
  %12 = extractvalue { i64, i1 } %11, 1
  %13 = extractvalue { i64, i1 } %11, 0
  br i1 %12, label %75, label %14

14:
  %15 = getelementptr inbounds i8, ptr %1, i64 48
  %16 = load ptr, ptr %15, align 8
  %17 = icmp ne ptr %16, null
  %18 = icmp sgt i64 %10, 65535
  %19 = select i1 %17, i1 %18, i1 false
  br i1 %19, label %20, label %54

20:
  %21 = getelementptr inbounds i8, ptr %16, i64 -64
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 64 dereferenceable(16) %6, ptr noundef nonnull align 64 dereferenceable(16) %21, i64 16, i1 false)
  %22 = getelementptr inbounds i8, ptr %16, i64 -48
  %23 = load ptr, ptr %22, align 16
  %24 = getelementptr inbounds i8, ptr %16, i64 -40
  %25 = load i64, ptr %24, align 8
  %26 = getelementptr inbounds i8, ptr %16, i64 -24
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(24) %7, ptr noundef nonnull align 8 dereferenceable(24) %26, i64 24, i1 false)
  %27 = add i64 %13, 127
  %28 = tail call ptr @realloc(ptr noundef %23, i64 noundef %27) nobuiltin nounwind
  %29 = icmp eq ptr %28, null
  br i1 %29, label %30, label %31

30:
  br label %75

31:
  %32 = ptrtoint ptr %16 to i64
  %33 = ptrtoint ptr %23 to i64
  %34 = sub i64 %32, %33
  %35 = getelementptr inbounds i8, ptr %28, i64 127
  %36 = tail call align 64 ptr @llvm.ptrmask.p0.i64(ptr nonnull %35, i64 -64)
  %37 = getelementptr inbounds i8, ptr %36, i64 -64
  %38 = getelementptr inbounds i8, ptr %28, i64 %34
  %39 = icmp eq ptr %36, %38
  br i1 %39, label %41, label %40

40:
  tail call void @llvm.memmove.p0.p0.i64(ptr align 64 %36, ptr nonnull align 1 %38, i64 %10, i1 false)
  br label %41

41:
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 64 dereferenceable(16) %37, ptr noundef nonnull align 64 dereferenceable(16) %6, i64 16, i1 false)
  %42 = getelementptr inbounds i8, ptr %36, i64 -48
  %43 = getelementptr inbounds i8, ptr %36, i64 -40
  store i64 %25, ptr %43, align 8
  %44 = getelementptr inbounds i8, ptr %36, i64 -32
  store i64 %27, ptr %44, align 32
  %45 = getelementptr inbounds i8, ptr %36, i64 -24
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(24) %45, ptr noundef nonnull align 8 dereferenceable(24) %7, i64 24, i1 false)
  store ptr %28, ptr %42, align 16
  %46 = getelementptr inbounds i8, ptr %36, i64 -56
  %47 = load ptr, ptr %46, align 8
  store ptr %37, ptr %47, align 8
  %48 = load ptr, ptr %37, align 64
  %49 = icmp eq ptr %48, null
  br i1 %49, label %52, label %50

50:
  %51 = getelementptr inbounds i8, ptr %48, i64 8
  store ptr %37, ptr %51, align 8
  br label %52

52:
  %53 = icmp eq ptr %36, null
  br i1 %53, label %75, label %64

54:
  %55 = tail call ptr @looptree_allocate(ptr noundef %0, i64 noundef %13, i64 noundef 64) nobuiltin nounwind
  %56 = icmp eq ptr %55, null
  br i1 %56, label %75, label %57

57:
  %58 = icmp eq i64 %10, 0
  br i1 %58, label %62, label %59

59:
  %60 = getelementptr inbounds i8, ptr %1, i64 24
  %61 = load ptr, ptr %60, align 8
  tail call void @llvm.memcpy.p0.p0.i64(ptr nonnull align 1 %55, ptr align 1 %61, i64 %10, i1 false)
  br label %62

62:
  %63 = load ptr, ptr %15, align 8
  tail call void @looptree_free(ptr noundef %0, ptr noundef %63) nobuiltin nounwind
  br label %64

64:
  %65 = phi ptr [ %36, %52 ], [ %55, %62 ]
  %66 = icmp eq i64 %4, 0
  br i1 %66, label %70, label %67

67:
  %68 = getelementptr inbounds i8, ptr %65, i64 %10
  %69 = sub nsw i64 %13, %10
  tail call void @llvm.memset.p0.i64(ptr nonnull align 1 %68, i8 0, i64 %69, i1 false)
  br label %70

70:
  %71 = getelementptr inbounds i8, ptr %1, i64 8
  store i64 %4, ptr %71, align 8
  %72 = getelementptr inbounds i8, ptr %1, i64 16
  store i64 %3, ptr %72, align 8
  %73 = getelementptr inbounds i8, ptr %1, i64 24
  store ptr %65, ptr %73, align 8
  %74 = getelementptr inbounds i8, ptr %1, i64 40
  store i64 %2, ptr %74, align 8
  store ptr %65, ptr %15, align 8
  br label %75

75:
  %76 = phi i64 [ 0, %5 ], [ 1, %70 ], [ 0, %52 ], [ 0, %54 ], [ 0, %30 ]
  ret i64 %76
}

declare { i64, i1 } @llvm.smul.with.overflow.i64(i64, i64) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare void @looptree_free(ptr noundef, ptr noundef) local_unnamed_addr

define noundef i64 @looptree_destroy(ptr noundef %0, ptr noundef %1) local_unnamed_addr nounwind {
  %3 = icmp eq ptr %1, null
  br i1 %3, label %57, label %4

4:
  %5 = phi ptr [ %50, %55 ], [ %1, %2 ]
  %6 = load ptr, ptr %5, align 8
  %7 = getelementptr inbounds i8, ptr %5, i64 32
  %8 = getelementptr inbounds i8, ptr %5, i64 8
  %9 = load i64, ptr %8, align 8
  %10 = icmp eq i64 %9, 0
  br i1 %10, label %49, label %11

11:
  %12 = getelementptr inbounds i8, ptr %5, i64 24
  %13 = getelementptr inbounds i8, ptr %5, i64 16
  br label %14

14:
  %15 = phi i64 [ %9, %11 ], [ %27, %26 ]
  %16 = phi ptr [ %6, %11 ], [ %28, %26 ]
  %17 = phi i64 [ 0, %11 ], [ %29, %26 ]
  %18 = load i64, ptr %7, align 8
  %19 = icmp slt i64 %17, %18
  br i1 %19, label %20, label %49

20:
  %21 = load ptr, ptr %12, align 8
  %22 = load i64, ptr %13, align 8
  %23 = mul nsw i64 %22, %17
  %24 = getelementptr inbounds i8, ptr %21, i64 %23
  %25 = icmp sgt i64 %15, 0
  br i1 %25, label %31, label %26

26:
  %27 = phi i64 [ %15, %20 ], [ %47, %44 ]
  %28 = phi ptr [ %16, %20 ], [ %45, %44 ]
  %29 = add nuw nsw i64 %17, 1
  %30 = icmp eq i64 %27, 0
  br i1 %30, label %49, label %14

31:
  %32 = phi i64 [ %46, %44 ], [ 0, %20 ]
  %33 = phi ptr [ %45, %44 ], [ %16, %20 ]
  %34 = getelementptr inbounds ptr, ptr %24, i64 %32
  %35 = load ptr, ptr %34, align 8
  %36 = icmp eq ptr %35, null
  br i1 %36, label %44, label %37

37:
  %38 = load i64, ptr %35, align 8
  %39 = add nsw i64 %38, -1
  store i64 %39, ptr %35, align 8
  %40 = icmp eq i64 %39, 0
  br i1 %40, label %41, label %44

41:
  %42 = load ptr, ptr %34, align 8
  store ptr %33, ptr %42, align 8
  %43 = load ptr, ptr %34, align 8
  br label %44

44:
  %45 = phi ptr [ %33, %37 ], [ %43, %41 ], [ %33, %31 ]
  store ptr null, ptr %34, align 8
  %46 = add nuw nsw i64 %32, 1
  %47 = load i64, ptr %8, align 8
  %48 = icmp slt i64 %46, %47
  br i1 %48, label %31, label %26

49:
  %50 = phi ptr [ %6, %4 ], [ %16, %14 ], [ %28, %26 ]
  store i64 0, ptr %7, align 8
  %51 = getelementptr inbounds i8, ptr %5, i64 48
  %52 = load ptr, ptr %51, align 8
  %53 = icmp eq ptr %52, null
  br i1 %53, label %55, label %54

54:
  tail call void @looptree_free(ptr noundef %0, ptr noundef nonnull %52) nobuiltin nounwind
  br label %55

55:
  tail call void @looptree_free(ptr noundef %0, ptr noundef nonnull %5) nobuiltin nounwind
  %56 = icmp eq ptr %50, null
  br i1 %56, label %57, label %4

57:
  ret i64 1
}

define noundef i64 @looptree_truncate(ptr noundef %0, ptr nocapture noundef %1, i64 noundef %2) local_unnamed_addr nounwind {
  %4 = getelementptr inbounds i8, ptr %1, i64 32
  %5 = getelementptr inbounds i8, ptr %1, i64 8
  %6 = load i64, ptr %5, align 8
  %7 = icmp eq i64 %6, 0
  br i1 %7, label %46, label %8

8:
  %9 = getelementptr inbounds i8, ptr %1, i64 24
  %10 = getelementptr inbounds i8, ptr %1, i64 16
  br label %11

11:
  %12 = phi i64 [ %6, %8 ], [ %24, %23 ]
  %13 = phi ptr [ null, %8 ], [ %25, %23 ]
  %14 = phi i64 [ %2, %8 ], [ %26, %23 ]
  %15 = load i64, ptr %4, align 8
  %16 = icmp slt i64 %14, %15
  br i1 %16, label %17, label %46

17:
  %18 = load ptr, ptr %9, align 8
  %19 = load i64, ptr %10, align 8
  %20 = mul nsw i64 %19, %14
  %21 = getelementptr inbounds i8, ptr %18, i64 %20
  %22 = icmp sgt i64 %12, 0
  br i1 %22, label %28, label %23

23:
  %24 = phi i64 [ %12, %17 ], [ %44, %41 ]
  %25 = phi ptr [ %13, %17 ], [ %42, %41 ]
  %26 = add nsw i64 %14, 1
  %27 = icmp eq i64 %24, 0
  br i1 %27, label %46, label %11

28:
  %29 = phi i64 [ %43, %41 ], [ 0, %17 ]
  %30 = phi ptr [ %42, %41 ], [ %13, %17 ]
  %31 = getelementptr inbounds ptr, ptr %21, i64 %29
  %32 = load ptr, ptr %31, align 8
  %33 = icmp eq ptr %32, null
  br i1 %33, label %41, label %34

34:
  %35 = load i64, ptr %32, align 8
  %36 = add nsw i64 %35, -1
  store i64 %36, ptr %32, align 8
  %37 = icmp eq i64 %36, 0
  br i1 %37, label %38, label %41

38:
  %39 = load ptr, ptr %31, align 8
  store ptr %30, ptr %39, align 8
  %40 = load ptr, ptr %31, align 8
  br label %41

41:
  %42 = phi ptr [ %30, %34 ], [ %40, %38 ], [ %30, %28 ]
  store ptr null, ptr %31, align 8
  %43 = add nuw nsw i64 %29, 1
  %44 = load i64, ptr %5, align 8
  %45 = icmp slt i64 %43, %44
  br i1 %45, label %28, label %23

46:
  %47 = phi ptr [ null, %3 ], [ %13, %11 ], [ %25, %23 ]
  store i64 %2, ptr %4, align 8
  %48 = tail call i64 @looptree_destroy(ptr noundef %0, ptr noundef %47) nobuiltin
  ret i64 1
}

define i64 @looptree_stack_address(ptr nocapture noundef readnone %0) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(none) {
  %2 = tail call ptr @llvm.frameaddress.p0(i32 0)
  %3 = ptrtoint ptr %2 to i64
  ret i64 %3
}

declare ptr @llvm.frameaddress.p0(i32 immarg) mustprogress nocallback nofree nosync nounwind willreturn memory(none)

declare ptr @realloc(ptr noundef, i64 noundef) local_unnamed_addr

declare ptr @llvm.ptrmask.p0.i64(ptr, i64) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare void @llvm.memmove.p0.p0.i64(ptr nocapture writeonly, ptr nocapture readonly, i64, i1 immarg) mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
