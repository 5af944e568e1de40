; Exports: looptree_call_python
; Made from delegation.c by tools/generate_runtime.py.

define i64 @looptree_call_python(ptr noundef %0, ptr nocapture noundef readonly %1, ptr noundef %2, ptr noundef %3, i64 noundef %4) local_unnamed_addr nounwind {
  %6 = alloca i32, align 4
  %7 = alloca [64 x ptr], align 16
  %8 = tail call i32 @PyGILState_Ensure() nobuiltin nounwind
  %9 = icmp sgt i64 %4, 0
  br i1 %9, label %10, label %35

10:
  %11 = phi ptr [ %32, %30 ], [ %3, %5 ]
  %12 = phi i64 [ %33, %30 ], [ 0, %5 ]
  %13 = getelementptr inbounds i8, ptr %11, i64 32
  %14 = getelementptr inbounds i8, ptr %11, i64 24
  %15 = load i64, ptr %14, align 8
  %16 = getelementptr inbounds i64, ptr %13, i64 %15
  %17 = getelementptr inbounds i8, ptr %11, i64 16
  %18 = load i64, ptr %17, align 8
  %19 = icmp eq i64 %18, 0
  %20 = select i1 %19, i32 0, i32 1024
  %21 = load ptr, ptr %11, align 8
  tail call void @Py_IncRef(ptr noundef %21) nobuiltin nounwind
  %22 = load ptr, ptr %11, align 8
  %23 = load i64, ptr %14, align 8
  %24 = trunc i64 %23 to i32
  %25 = getelementptr inbounds i8, ptr %11, i64 8
  %26 = load ptr, ptr %25, align 8
  %27 = tail call ptr %1(ptr noundef %2, ptr noundef %22, i32 noundef %24, ptr noundef nonnull %13, ptr noundef nonnull %16, ptr noundef %26, i32 noundef %20, ptr noundef null) nobuiltin nounwind
  %28 = getelementptr inbounds [64 x ptr], ptr %7, i64 0, i64 %12
  store ptr %27, ptr %28, align 8
  %29 = icmp eq ptr %27, null
  br i1 %29, label %35, label %30

30:
  %31 = load i64, ptr %14, align 8
  %32 = getelementptr inbounds i64, ptr %16, i64 %31
  %33 = add nuw nsw i64 %12, 1
  %34 = icmp eq i64 %33, %4
  br i1 %34, label %38, label %10

35:
  %36 = phi i64 [ 0, %5 ], [ %12, %10 ]
  %37 = icmp eq i64 %36, %4
  br i1 %37, label %38, label %44

38:
  %39 = phi i64 [ %36, %35 ], [ %4, %30 ]
  %40 = call ptr @PyObject_Vectorcall(ptr noundef %0, ptr noundef nonnull %7, i64 noundef %4, ptr noundef null) nobuiltin nounwind
  %41 = icmp eq ptr %40, null
  br i1 %41, label %44, label %42

42:
  %43 = call i64 @PyLong_AsLongLongAndOverflow(ptr noundef nonnull %40, ptr noundef nonnull %6) nobuiltin nounwind
  br label %44

44:
  %45 = phi i64 [ %39, %42 ], [ %39, %38 ], [ %36, %35 ]
  %46 = phi ptr [ %40, %42 ], [ null, %38 ], [ null, %35 ]
  %47 = phi i64 [ %43, %42 ], [ -1, %38 ], [ -1, %35 ]
  call void @PyErr_Clear() nobuiltin nounwind
  call void @Py_DecRef(ptr noundef %46) nobuiltin nounwind
  %48 = icmp eq i64 %45, 0
  br i1 %48, label %55, label %49

49:
  %50 = phi i64 [ %51, %49 ], [ %45, %44 ]
  %51 = add nsw i64 %50, -1
  %52 = getelementptr inbounds [64 x ptr], ptr %7, i64 0, i64 %51
  %53 = load ptr, ptr %52, align 8
  call void @Py_DecRef(ptr noundef %53) nobuiltin nounwind
  %54 = icmp eq i64 %51, 0
  br i1 %54, label %55, label %49

55:
  call void @PyGILState_Release(i32 noundef %8) nobuiltin nounwind
  ret i64 %47
}

declare i32 @PyGILState_Ensure() local_unnamed_addr

declare void @Py_IncRef(ptr noundef) local_unnamed_addr

declare ptr @PyObject_Vectorcall(ptr noundef, ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare i64 @PyLong_AsLongLongAndOverflow(ptr noundef, ptr noundef) local_unnamed_addr

declare void @PyErr_Clear() local_unnamed_addr

declare void @Py_DecRef(ptr noundef) local_unnamed_addr

declare void @PyGILState_Release(i32 noundef) local_unnamed_addr
