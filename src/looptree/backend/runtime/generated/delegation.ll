; Exports: looptree_call_python
; Made from delegation.c by tools/generate_runtime.py.

%looptree.delegation.struct.Object = type { i64, ptr }

@_Py_NoneStruct = external global %looptree.delegation.struct.Object, align 8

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
  br i1 %37, label %38, label %46

38:
  %39 = phi i64 [ %36, %35 ], [ %4, %30 ]
  %40 = call ptr @PyObject_Vectorcall(ptr noundef %0, ptr noundef nonnull %7, i64 noundef %4, ptr noundef null) nobuiltin nounwind
  %41 = icmp eq ptr %40, null
  br i1 %41, label %46, label %42

42:
  %43 = icmp eq ptr %40, @_Py_NoneStruct
  br i1 %43, label %46, label %44

44:
  %45 = call i64 @PyLong_AsLongLongAndOverflow(ptr noundef nonnull %40, ptr noundef nonnull %6) nobuiltin nounwind
  br label %46

46:
  %47 = phi i64 [ %39, %38 ], [ %39, %44 ], [ %39, %42 ], [ %36, %35 ]
  %48 = phi ptr [ null, %38 ], [ %40, %44 ], [ @_Py_NoneStruct, %42 ], [ null, %35 ]
  %49 = phi i64 [ -1, %38 ], [ %45, %44 ], [ 0, %42 ], [ -1, %35 ]
  call void @PyErr_Clear() nobuiltin nounwind
  call void @Py_DecRef(ptr noundef %48) nobuiltin nounwind
  %50 = icmp eq i64 %47, 0
  br i1 %50, label %57, label %51

51:
  %52 = phi i64 [ %53, %51 ], [ %47, %46 ]
  %53 = add nsw i64 %52, -1
  %54 = getelementptr inbounds [64 x ptr], ptr %7, i64 0, i64 %53
  %55 = load ptr, ptr %54, align 8
  call void @Py_DecRef(ptr noundef %55) nobuiltin nounwind
  %56 = icmp eq i64 %53, 0
  br i1 %56, label %57, label %51

57:
  call void @PyGILState_Release(i32 noundef %8) nobuiltin nounwind
  ret i64 %49
}

declare i32 @PyGILState_Ensure() local_unnamed_addr

declare void @Py_IncRef(ptr noundef) local_unnamed_addr

declare ptr @PyObject_Vectorcall(ptr noundef, ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare i64 @PyLong_AsLongLongAndOverflow(ptr noundef, ptr noundef) local_unnamed_addr

declare void @PyErr_Clear() local_unnamed_addr

declare void @Py_DecRef(ptr noundef) local_unnamed_addr

declare void @PyGILState_Release(i32 noundef) local_unnamed_addr
