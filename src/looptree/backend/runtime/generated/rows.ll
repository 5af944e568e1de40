; Exports: looptree_rows_apart
; Made from rows.c by tools/generate_runtime.py.

%looptree.rows.struct.Rows = type { ptr, i64, i64, i64, i64, i64, i64 }
%looptree.rows.struct.Interval = type { i64, i64, i8 }

define range(i64 0, 2) i64 @looptree_rows_apart(i64 noundef %0, ptr noundef readonly %1, i64 noundef %2) local_unnamed_addr noinline nounwind {
  %4 = icmp eq i64 %0, 0
  br i1 %4, label %87, label %5

5:
  %6 = icmp sgt i64 %2, 0
  br i1 %6, label %12, label %7

7:
  %8 = phi i64 [ 0, %5 ], [ %18, %12 ]
  %9 = mul i64 %8, 24
  %10 = tail call ptr @malloc(i64 noundef %9) nobuiltin nounwind
  %11 = icmp eq ptr %10, null
  br i1 %11, label %85, label %21

12:
  %13 = phi i64 [ %18, %12 ], [ 0, %5 ]
  %14 = phi i64 [ %19, %12 ], [ 0, %5 ]
  %15 = getelementptr inbounds %looptree.rows.struct.Rows, ptr %1, i64 %14, i32 1
  %16 = load i64, ptr %15, align 8
  %17 = tail call i64 @llvm.smax.i64(i64 %16, i64 0)
  %18 = add nuw nsw i64 %17, %13
  %19 = add nuw nsw i64 %14, 1
  %20 = icmp eq i64 %19, %2
  br i1 %20, label %7, label %12

21:
  %22 = getelementptr inbounds %looptree.rows.struct.Rows, ptr %1, i64 %2
  %23 = icmp slt i64 %2, 1
  br i1 %23, label %65, label %24

24:
  %25 = phi ptr [ %62, %61 ], [ %10, %21 ]
  %26 = phi ptr [ %63, %61 ], [ %1, %21 ]
  %27 = getelementptr inbounds i8, ptr %26, i64 8
  %28 = load i64, ptr %27, align 8
  %29 = icmp sgt i64 %28, 0
  br i1 %29, label %30, label %61

30:
  %31 = getelementptr inbounds i8, ptr %26, i64 16
  %32 = getelementptr inbounds i8, ptr %26, i64 48
  %33 = getelementptr inbounds i8, ptr %26, i64 24
  %34 = getelementptr inbounds i8, ptr %26, i64 32
  %35 = getelementptr inbounds i8, ptr %26, i64 40
  br label %36

36:
  %37 = phi ptr [ %25, %30 ], [ %48, %47 ]
  %38 = phi i64 [ 0, %30 ], [ %58, %47 ]
  %39 = load ptr, ptr %26, align 8
  %40 = load i64, ptr %31, align 8
  %41 = mul nsw i64 %40, %38
  %42 = getelementptr inbounds i8, ptr %39, i64 %41
  %43 = load i64, ptr %42, align 1
  %44 = load i64, ptr %32, align 8
  %45 = and i64 %44, %43
  %46 = icmp eq i64 %45, 0
  br i1 %46, label %47, label %85

47:
  %48 = getelementptr inbounds i8, ptr %37, i64 24
  %49 = load i64, ptr %33, align 8
  %50 = add i64 %49, %43
  %51 = load i64, ptr %34, align 8
  %52 = add i64 %51, %43
  %53 = load i64, ptr %35, align 8
  %54 = icmp ne i64 %53, 0
  %55 = zext i1 %54 to i8
  store i64 %50, ptr %37, align 8
  %56 = getelementptr inbounds i8, ptr %37, i64 8
  store i64 %52, ptr %56, align 8
  %57 = getelementptr inbounds i8, ptr %37, i64 16
  store i8 %55, ptr %57, align 8
  %58 = add nuw nsw i64 %38, 1
  %59 = load i64, ptr %27, align 8
  %60 = icmp slt i64 %58, %59
  br i1 %60, label %36, label %61

61:
  %62 = phi ptr [ %25, %24 ], [ %48, %47 ]
  %63 = getelementptr inbounds i8, ptr %26, i64 56
  %64 = icmp ult ptr %63, %22
  br i1 %64, label %24, label %65

65:
  tail call void @qsort(ptr noundef nonnull %10, i64 noundef %8, i64 noundef 24, ptr noundef nonnull @looptree.rows.by_start) nobuiltin nounwind
  %66 = getelementptr inbounds %looptree.rows.struct.Interval, ptr %10, i64 %8
  %67 = icmp slt i64 %8, 1
  br i1 %67, label %85, label %68

68:
  %69 = phi ptr [ %83, %78 ], [ %10, %65 ]
  %70 = phi i64 [ %82, %78 ], [ 0, %65 ]
  %71 = phi i64 [ %81, %78 ], [ 0, %65 ]
  %72 = load i64, ptr %69, align 8
  %73 = getelementptr inbounds i8, ptr %69, i64 16
  %74 = load i8, ptr %73, align 8
  %75 = trunc nuw i8 %74 to i1
  %76 = select i1 %75, i64 %71, i64 %70
  %77 = icmp ult i64 %72, %76
  br i1 %77, label %85, label %78

78:
  %79 = getelementptr inbounds i8, ptr %69, i64 8
  %80 = load i64, ptr %79, align 8
  %81 = tail call i64 @llvm.umax.i64(i64 %71, i64 %80)
  %82 = select i1 %75, i64 %81, i64 %70
  %83 = getelementptr inbounds i8, ptr %69, i64 24
  %84 = icmp ult ptr %83, %66
  br i1 %84, label %68, label %85

85:
  %86 = phi i64 [ 0, %7 ], [ 1, %65 ], [ 1, %78 ], [ 0, %68 ], [ 0, %36 ]
  tail call void @free(ptr noundef %10) nobuiltin nounwind
  br label %87

87:
  %88 = phi i64 [ %86, %85 ], [ 0, %3 ]
  ret i64 %88
}

declare ptr @malloc(i64 noundef) local_unnamed_addr

declare void @free(ptr noundef) local_unnamed_addr

declare void @qsort(ptr noundef, i64 noundef, i64 noundef, ptr noundef) local_unnamed_addr

define internal range(i32 -1, 2) i32 @looptree.rows.by_start(ptr nocapture noundef readonly %0, ptr nocapture noundef readonly %1) mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read) {
  %3 = load i64, ptr %0, align 8
  %4 = load i64, ptr %1, align 8
  %5 = icmp ugt i64 %3, %4
  %6 = zext i1 %5 to i32
  %7 = icmp ult i64 %3, %4
  %8 = sext i1 %7 to i32
  %9 = add nsw i32 %8, %6
  ret i32 %9
}

declare i64 @llvm.umax.i64(i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare i64 @llvm.smax.i64(i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)
