; Exports: looptree_rows_apart
; Made from rows.c by tools/generate_runtime.py.

%looptree.rows.struct.Rows = type { ptr, i64, i64, i64, i64, i64 }
%looptree.rows.struct.Interval = type { i64, i64, i8 }

define range(i64 0, 2) i64 @looptree_rows_apart(i64 noundef %0, ptr noundef readonly %1, i64 noundef %2) local_unnamed_addr noinline nounwind {
  %4 = icmp eq i64 %0, 0
  br i1 %4, label %85, label %5

5:
  %6 = icmp sgt i64 %2, 0
  br i1 %6, label %12, label %7

7:
  %8 = phi i64 [ 0, %5 ], [ %18, %12 ]
  %9 = mul i64 %8, 24
  %10 = tail call ptr @malloc(i64 noundef %9) nobuiltin nounwind
  %11 = icmp eq ptr %10, null
  br i1 %11, label %83, label %21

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
  br i1 %23, label %63, label %24

24:
  %25 = phi ptr [ %60, %59 ], [ %10, %21 ]
  %26 = phi ptr [ %61, %59 ], [ %1, %21 ]
  %27 = getelementptr inbounds i8, ptr %26, i64 8
  %28 = load i64, ptr %27, align 8
  %29 = icmp sgt i64 %28, 0
  br i1 %29, label %30, label %59

30:
  %31 = getelementptr inbounds i8, ptr %26, i64 40
  %32 = getelementptr inbounds i8, ptr %26, i64 16
  %33 = getelementptr inbounds i8, ptr %26, i64 24
  %34 = getelementptr inbounds i8, ptr %26, i64 32
  br label %35

35:
  %36 = phi ptr [ %25, %30 ], [ %46, %45 ]
  %37 = phi i64 [ 0, %30 ], [ %56, %45 ]
  %38 = load ptr, ptr %26, align 8
  %39 = shl i64 %37, 3
  %40 = getelementptr inbounds i8, ptr %38, i64 %39
  %41 = load i64, ptr %40, align 1
  %42 = load i64, ptr %31, align 8
  %43 = and i64 %42, %41
  %44 = icmp eq i64 %43, 0
  br i1 %44, label %45, label %83

45:
  %46 = getelementptr inbounds i8, ptr %36, i64 24
  %47 = load i64, ptr %32, align 8
  %48 = add i64 %47, %41
  %49 = load i64, ptr %33, align 8
  %50 = add i64 %49, %41
  %51 = load i64, ptr %34, align 8
  %52 = icmp ne i64 %51, 0
  %53 = zext i1 %52 to i8
  store i64 %48, ptr %36, align 8
  %54 = getelementptr inbounds i8, ptr %36, i64 8
  store i64 %50, ptr %54, align 8
  %55 = getelementptr inbounds i8, ptr %36, i64 16
  store i8 %53, ptr %55, align 8
  %56 = add nuw nsw i64 %37, 1
  %57 = load i64, ptr %27, align 8
  %58 = icmp slt i64 %56, %57
  br i1 %58, label %35, label %59

59:
  %60 = phi ptr [ %25, %24 ], [ %46, %45 ]
  %61 = getelementptr inbounds i8, ptr %26, i64 48
  %62 = icmp ult ptr %61, %22
  br i1 %62, label %24, label %63

63:
  tail call void @qsort(ptr noundef nonnull %10, i64 noundef %8, i64 noundef 24, ptr noundef nonnull @looptree.rows.by_start) nobuiltin nounwind
  %64 = getelementptr inbounds %looptree.rows.struct.Interval, ptr %10, i64 %8
  %65 = icmp slt i64 %8, 1
  br i1 %65, label %83, label %66

66:
  %67 = phi ptr [ %81, %76 ], [ %10, %63 ]
  %68 = phi i64 [ %80, %76 ], [ 0, %63 ]
  %69 = phi i64 [ %79, %76 ], [ 0, %63 ]
  %70 = load i64, ptr %67, align 8
  %71 = getelementptr inbounds i8, ptr %67, i64 16
  %72 = load i8, ptr %71, align 8
  %73 = trunc nuw i8 %72 to i1
  %74 = select i1 %73, i64 %69, i64 %68
  %75 = icmp ult i64 %70, %74
  br i1 %75, label %83, label %76

76:
  %77 = getelementptr inbounds i8, ptr %67, i64 8
  %78 = load i64, ptr %77, align 8
  %79 = tail call i64 @llvm.umax.i64(i64 %69, i64 %78)
  %80 = select i1 %73, i64 %79, i64 %68
  %81 = getelementptr inbounds i8, ptr %67, i64 24
  %82 = icmp ult ptr %81, %64
  br i1 %82, label %66, label %83

83:
  %84 = phi i64 [ 0, %7 ], [ 1, %63 ], [ 1, %76 ], [ 0, %66 ], [ 0, %35 ]
  tail call void @free(ptr noundef %10) nobuiltin nounwind
  br label %85

85:
  %86 = phi i64 [ %84, %83 ], [ 0, %3 ]
  ret i64 %86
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
