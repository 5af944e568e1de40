; Exports: looptree_rows_apart
; Made from rows.c by tools/generate_runtime.py.

%looptree.rows.struct.Interval = type { i64, i64, i8 }
%looptree.rows.struct.Rows = type { ptr, i64, i64, i64, i64, i64, i64 }

define range(i64 0, 2) i64 @looptree_rows_apart(i64 noundef %0, ptr noundef readonly %1, i64 noundef %2) local_unnamed_addr noinline nounwind {
  %4 = alloca [64 x %looptree.rows.struct.Interval], align 16
  %5 = icmp eq i64 %0, 0
  br i1 %5, label %168, label %6

6:
  %7 = icmp sgt i64 %2, 64
  br i1 %7, label %8, label %10

8:
  br label %9

9:
  br label %93

10:
  %11 = getelementptr inbounds %looptree.rows.struct.Interval, ptr %4, i64 %2
  %12 = icmp slt i64 %2, 1
  br i1 %12, label %87, label %13

13:
  %14 = phi ptr [ %85, %84 ], [ %4, %10 ]
  %15 = phi ptr [ %16, %84 ], [ %1, %10 ]
  %16 = getelementptr inbounds i8, ptr %15, i64 56
  %17 = getelementptr inbounds i8, ptr %15, i64 8
  %18 = load i64, ptr %17, align 8
  %19 = icmp sgt i64 %18, 0
  br i1 %19, label %20, label %28

20:
  %21 = load ptr, ptr %15, align 8
  %22 = getelementptr inbounds i8, ptr %15, i64 16
  %23 = load i64, ptr %22, align 8
  %24 = getelementptr inbounds i8, ptr %15, i64 24
  %25 = load i64, ptr %24, align 8
  %26 = getelementptr inbounds i8, ptr %15, i64 32
  %27 = load i64, ptr %26, align 8
  br label %44

28:
  %29 = phi i1 [ true, %13 ], [ %56, %44 ]
  %30 = phi i64 [ 0, %13 ], [ %60, %44 ]
  %31 = phi i64 [ 0, %13 ], [ %59, %44 ]
  %32 = phi i64 [ -1, %13 ], [ %58, %44 ]
  %33 = getelementptr inbounds i8, ptr %15, i64 40
  %34 = load i64, ptr %33, align 8
  %35 = icmp ne i64 %34, 0
  %36 = zext i1 %35 to i8
  store i64 %32, ptr %14, align 8
  %37 = getelementptr inbounds i8, ptr %14, i64 8
  store i64 %31, ptr %37, align 8
  %38 = getelementptr inbounds i8, ptr %14, i64 16
  store i8 %36, ptr %38, align 8
  %39 = getelementptr inbounds i8, ptr %15, i64 48
  %40 = load i64, ptr %39, align 8
  %41 = and i64 %40, %30
  %42 = icmp ne i64 %41, 0
  %43 = select i1 %42, i1 true, i1 %29
  br i1 %43, label %65, label %63

44:
  %45 = phi i64 [ -1, %20 ], [ %58, %44 ]
  %46 = phi i64 [ 0, %20 ], [ %59, %44 ]
  %47 = phi i64 [ 0, %20 ], [ %60, %44 ]
  %48 = phi i64 [ 0, %20 ], [ %57, %44 ]
  %49 = phi i64 [ 0, %20 ], [ %61, %44 ]
  %50 = phi i1 [ true, %20 ], [ %56, %44 ]
  %51 = mul nsw i64 %49, %23
  %52 = getelementptr inbounds i8, ptr %21, i64 %51
  %53 = load i64, ptr %52, align 1
  %54 = add i64 %53, %25
  %55 = icmp uge i64 %54, %48
  %56 = and i1 %50, %55
  %57 = add i64 %53, %27
  %58 = call i64 @llvm.umin.i64(i64 %45, i64 %54)
  %59 = call i64 @llvm.umax.i64(i64 %46, i64 %57)
  %60 = or i64 %53, %47
  %61 = add nuw nsw i64 %49, 1
  %62 = icmp eq i64 %61, %18
  br i1 %62, label %28, label %44

63:
  %64 = icmp eq i64 %34, 0
  br i1 %64, label %66, label %88

65:
  br i1 %42, label %88, label %66

66:
  %67 = icmp ult ptr %4, %14
  br i1 %67, label %68, label %84

68:
  %69 = phi ptr [ %82, %81 ], [ %4, %66 ]
  %70 = getelementptr inbounds i8, ptr %69, i64 16
  %71 = load i8, ptr %70, align 8
  %72 = trunc nuw i8 %71 to i1
  %73 = select i1 %72, i1 true, i1 %35
  br i1 %73, label %74, label %81

74:
  %75 = load i64, ptr %69, align 8
  %76 = icmp ult i64 %75, %31
  br i1 %76, label %77, label %81

77:
  %78 = getelementptr inbounds i8, ptr %69, i64 8
  %79 = load i64, ptr %78, align 8
  %80 = icmp ult i64 %32, %79
  br i1 %80, label %88, label %81

81:
  %82 = getelementptr inbounds i8, ptr %69, i64 24
  %83 = icmp ult ptr %82, %14
  br i1 %83, label %68, label %84

84:
  %85 = getelementptr inbounds i8, ptr %14, i64 24
  %86 = icmp ult ptr %85, %11
  br i1 %86, label %13, label %87

87:
  br label %168

88:
  br label %9

89:
  %90 = mul i64 %99, 24
  %91 = call ptr @malloc(i64 noundef %90) nobuiltin nounwind
  %92 = icmp eq ptr %91, null
  br i1 %92, label %166, label %102

93:
  %94 = phi i64 [ %99, %93 ], [ 0, %9 ]
  %95 = phi i64 [ %100, %93 ], [ 0, %9 ]
  %96 = getelementptr inbounds %looptree.rows.struct.Rows, ptr %1, i64 %95, i32 1
  %97 = load i64, ptr %96, align 8
  %98 = call i64 @llvm.smax.i64(i64 %97, i64 0)
  %99 = add nuw nsw i64 %98, %94
  %100 = add nuw nsw i64 %95, 1
  %101 = icmp eq i64 %100, %2
  br i1 %101, label %89, label %93

102:
  %103 = getelementptr inbounds %looptree.rows.struct.Rows, ptr %1, i64 %2
  %104 = icmp slt i64 %2, 1
  br i1 %104, label %146, label %105

105:
  %106 = phi ptr [ %143, %142 ], [ %91, %102 ]
  %107 = phi ptr [ %144, %142 ], [ %1, %102 ]
  %108 = getelementptr inbounds i8, ptr %107, i64 8
  %109 = load i64, ptr %108, align 8
  %110 = icmp sgt i64 %109, 0
  br i1 %110, label %111, label %142

111:
  %112 = getelementptr inbounds i8, ptr %107, i64 16
  %113 = getelementptr inbounds i8, ptr %107, i64 48
  %114 = getelementptr inbounds i8, ptr %107, i64 24
  %115 = getelementptr inbounds i8, ptr %107, i64 32
  %116 = getelementptr inbounds i8, ptr %107, i64 40
  br label %117

117:
  %118 = phi ptr [ %106, %111 ], [ %129, %128 ]
  %119 = phi i64 [ 0, %111 ], [ %139, %128 ]
  %120 = load ptr, ptr %107, align 8
  %121 = load i64, ptr %112, align 8
  %122 = mul nsw i64 %121, %119
  %123 = getelementptr inbounds i8, ptr %120, i64 %122
  %124 = load i64, ptr %123, align 1
  %125 = load i64, ptr %113, align 8
  %126 = and i64 %125, %124
  %127 = icmp eq i64 %126, 0
  br i1 %127, label %128, label %166

128:
  %129 = getelementptr inbounds i8, ptr %118, i64 24
  %130 = load i64, ptr %114, align 8
  %131 = add i64 %130, %124
  %132 = load i64, ptr %115, align 8
  %133 = add i64 %132, %124
  %134 = load i64, ptr %116, align 8
  %135 = icmp ne i64 %134, 0
  %136 = zext i1 %135 to i8
  store i64 %131, ptr %118, align 8
  %137 = getelementptr inbounds i8, ptr %118, i64 8
  store i64 %133, ptr %137, align 8
  %138 = getelementptr inbounds i8, ptr %118, i64 16
  store i8 %136, ptr %138, align 8
  %139 = add nuw nsw i64 %119, 1
  %140 = load i64, ptr %108, align 8
  %141 = icmp slt i64 %139, %140
  br i1 %141, label %117, label %142

142:
  %143 = phi ptr [ %106, %105 ], [ %129, %128 ]
  %144 = getelementptr inbounds i8, ptr %107, i64 56
  %145 = icmp ult ptr %144, %103
  br i1 %145, label %105, label %146

146:
  call void @qsort(ptr noundef nonnull %91, i64 noundef %99, i64 noundef 24, ptr noundef nonnull @looptree.rows.by_start) nobuiltin nounwind
  %147 = getelementptr inbounds %looptree.rows.struct.Interval, ptr %91, i64 %99
  %148 = icmp eq i64 %99, 0
  br i1 %148, label %166, label %149

149:
  %150 = phi ptr [ %164, %159 ], [ %91, %146 ]
  %151 = phi i64 [ %163, %159 ], [ 0, %146 ]
  %152 = phi i64 [ %162, %159 ], [ 0, %146 ]
  %153 = load i64, ptr %150, align 8
  %154 = getelementptr inbounds i8, ptr %150, i64 16
  %155 = load i8, ptr %154, align 8
  %156 = trunc nuw i8 %155 to i1
  %157 = select i1 %156, i64 %152, i64 %151
  %158 = icmp ult i64 %153, %157
  br i1 %158, label %166, label %159

159:
  %160 = getelementptr inbounds i8, ptr %150, i64 8
  %161 = load i64, ptr %160, align 8
  %162 = call i64 @llvm.umax.i64(i64 %152, i64 %161)
  %163 = select i1 %156, i64 %162, i64 %151
  %164 = getelementptr inbounds i8, ptr %150, i64 24
  %165 = icmp ult ptr %164, %147
  br i1 %165, label %149, label %166

166:
  %167 = phi i64 [ 0, %89 ], [ 1, %146 ], [ 1, %159 ], [ 0, %149 ], [ 0, %117 ]
  call void @free(ptr noundef %91) nobuiltin nounwind
  br label %168

168:
  %169 = phi i64 [ %167, %166 ], [ 0, %3 ], [ 1, %87 ]
  ret i64 %169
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

declare i64 @llvm.umin.i64(i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare i64 @llvm.smax.i64(i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)
