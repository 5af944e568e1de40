; Exports: looptree_new_object looptree_new_owner looptree_reserve looptree_destroy looptree_truncate looptree_stack_floor
; Made from objects.c by tools/generate_runtime.py.

define ptr @looptree_new_object(ptr noundef %0, i64 noundef %1, i64 noundef %2) local_unnamed_addr nounwind {
  %4 = getelementptr inbounds i8, ptr %0, i64 80
  %5 = load i64, ptr %4, align 8
  %6 = add nsw i64 %5, -1
  store i64 %6, ptr %4, align 8
  %7 = icmp slt i64 %5, 1
  br i1 %7, label %8, label %171

8:
  %9 = getelementptr inbounds i8, ptr %0, i64 24
  %10 = load ptr, ptr %9, align 8
  %11 = icmp eq ptr %10, null
  br i1 %11, label %169, label %15

12:
  %13 = load ptr, ptr %9, align 8
  %14 = icmp eq ptr %13, null
  br i1 %14, label %169, label %65

15:
  %16 = phi ptr [ %60, %59 ], [ %10, %8 ]
  %17 = getelementptr inbounds i8, ptr %16, i64 56
  %18 = load i64, ptr %17, align 8
  %19 = icmp eq i64 %18, 0
  br i1 %19, label %59, label %20

20:
  %21 = getelementptr inbounds i8, ptr %16, i64 96
  %22 = getelementptr inbounds i8, ptr %16, i64 72
  %23 = load i64, ptr %22, align 8
  %24 = icmp eq i64 %23, 0
  br i1 %24, label %59, label %25

25:
  %26 = getelementptr inbounds i8, ptr %16, i64 88
  %27 = getelementptr inbounds i8, ptr %16, i64 80
  br label %28

28:
  %29 = phi i64 [ %23, %25 ], [ %41, %40 ]
  %30 = phi i64 [ %23, %25 ], [ %42, %40 ]
  %31 = phi i64 [ 0, %25 ], [ %43, %40 ]
  %32 = load i64, ptr %21, align 8
  %33 = icmp slt i64 %31, %32
  br i1 %33, label %34, label %59

34:
  %35 = load ptr, ptr %26, align 8
  %36 = load i64, ptr %27, align 8
  %37 = mul nsw i64 %36, %31
  %38 = getelementptr inbounds i8, ptr %35, i64 %37
  %39 = icmp sgt i64 %30, 0
  br i1 %39, label %45, label %40

40:
  %41 = phi i64 [ %29, %34 ], [ %56, %55 ]
  %42 = phi i64 [ %30, %34 ], [ %56, %55 ]
  %43 = add nuw nsw i64 %31, 1
  %44 = icmp eq i64 %42, 0
  br i1 %44, label %59, label %28

45:
  %46 = phi i64 [ %56, %55 ], [ %29, %34 ]
  %47 = phi i64 [ %57, %55 ], [ 0, %34 ]
  %48 = getelementptr inbounds ptr, ptr %38, i64 %47
  %49 = load ptr, ptr %48, align 8
  %50 = icmp eq ptr %49, null
  br i1 %50, label %55, label %51

51:
  %52 = load i64, ptr %49, align 8
  %53 = add nsw i64 %52, -1
  store i64 %53, ptr %49, align 8
  %54 = load i64, ptr %22, align 8
  br label %55

55:
  %56 = phi i64 [ %54, %51 ], [ %46, %45 ]
  %57 = add nuw nsw i64 %47, 1
  %58 = icmp slt i64 %57, %56
  br i1 %58, label %45, label %40

59:
  %60 = load ptr, ptr %16, align 8
  %61 = icmp eq ptr %60, null
  br i1 %61, label %12, label %15

62:
  %63 = load ptr, ptr %9, align 8
  %64 = icmp eq ptr %63, null
  br i1 %64, label %169, label %145

65:
  %66 = phi ptr [ %141, %139 ], [ %13, %12 ]
  %67 = phi i64 [ %140, %139 ], [ 1000, %12 ]
  %68 = getelementptr inbounds i8, ptr %66, i64 56
  %69 = load i64, ptr %68, align 8
  %70 = icmp eq i64 %69, 1
  br i1 %70, label %71, label %139

71:
  %72 = getelementptr inbounds i8, ptr %66, i64 64
  %73 = load i64, ptr %72, align 8
  %74 = icmp eq i64 %73, 0
  br i1 %74, label %139, label %75

75:
  store i64 2, ptr %68, align 8
  %76 = getelementptr inbounds i8, ptr %66, i64 40
  store ptr null, ptr %76, align 8
  br label %77

77:
  %78 = phi i64 [ %67, %75 ], [ %137, %130 ]
  %79 = phi ptr [ %66, %75 ], [ %132, %130 ]
  %80 = getelementptr inbounds i8, ptr %79, i64 40
  %81 = load ptr, ptr %80, align 8
  %82 = getelementptr inbounds i8, ptr %79, i64 96
  %83 = getelementptr inbounds i8, ptr %79, i64 72
  %84 = load i64, ptr %83, align 8
  %85 = icmp eq i64 %84, 0
  br i1 %85, label %130, label %86

86:
  %87 = getelementptr inbounds i8, ptr %79, i64 88
  %88 = getelementptr inbounds i8, ptr %79, i64 80
  br label %89

89:
  %90 = phi ptr [ %81, %86 ], [ %102, %101 ]
  %91 = phi i64 [ %84, %86 ], [ %103, %101 ]
  %92 = phi i64 [ 0, %86 ], [ %104, %101 ]
  %93 = load i64, ptr %82, align 8
  %94 = icmp slt i64 %92, %93
  br i1 %94, label %95, label %130

95:
  %96 = load ptr, ptr %87, align 8
  %97 = load i64, ptr %88, align 8
  %98 = mul nsw i64 %97, %92
  %99 = getelementptr inbounds i8, ptr %96, i64 %98
  %100 = icmp sgt i64 %91, 0
  br i1 %100, label %106, label %101

101:
  %102 = phi ptr [ %90, %95 ], [ %126, %125 ]
  %103 = phi i64 [ %91, %95 ], [ %128, %125 ]
  %104 = add nuw nsw i64 %92, 1
  %105 = icmp eq i64 %103, 0
  br i1 %105, label %130, label %89

106:
  %107 = phi ptr [ %126, %125 ], [ %90, %95 ]
  %108 = phi i64 [ %127, %125 ], [ 0, %95 ]
  %109 = getelementptr inbounds ptr, ptr %99, i64 %108
  %110 = load ptr, ptr %109, align 8
  %111 = icmp eq ptr %110, null
  br i1 %111, label %125, label %112

112:
  %113 = load i64, ptr %110, align 8
  %114 = add nsw i64 %113, 1
  store i64 %114, ptr %110, align 8
  %115 = load ptr, ptr %109, align 8
  %116 = getelementptr inbounds i8, ptr %115, i64 -64
  %117 = load i64, ptr %115, align 8
  %118 = icmp slt i64 %117, 576460752303423488
  br i1 %118, label %119, label %125

119:
  %120 = getelementptr inbounds i8, ptr %115, i64 -8
  %121 = load i64, ptr %120, align 8
  %122 = icmp eq i64 %121, 1
  br i1 %122, label %123, label %125

123:
  store i64 2, ptr %120, align 8
  %124 = getelementptr inbounds i8, ptr %115, i64 -24
  store ptr %107, ptr %124, align 8
  br label %125

125:
  %126 = phi ptr [ %107, %106 ], [ %116, %123 ], [ %107, %119 ], [ %107, %112 ]
  %127 = add nuw nsw i64 %108, 1
  %128 = load i64, ptr %83, align 8
  %129 = icmp slt i64 %127, %128
  br i1 %129, label %106, label %101

130:
  %131 = phi i64 [ 0, %77 ], [ 0, %101 ], [ %91, %89 ]
  %132 = phi ptr [ %81, %77 ], [ %102, %101 ], [ %90, %89 ]
  %133 = load i64, ptr %82, align 8
  %134 = mul nsw i64 %133, %131
  %135 = sdiv i64 %134, 8
  %136 = add i64 %78, 3
  %137 = add i64 %136, %135
  %138 = icmp eq ptr %132, null
  br i1 %138, label %139, label %77

139:
  %140 = phi i64 [ %67, %65 ], [ %67, %71 ], [ %137, %130 ]
  %141 = load ptr, ptr %66, align 8
  %142 = icmp eq ptr %141, null
  br i1 %142, label %62, label %65

143:
  %144 = icmp eq ptr %154, null
  br i1 %144, label %169, label %157

145:
  %146 = phi ptr [ %155, %153 ], [ %63, %62 ]
  %147 = phi ptr [ %154, %153 ], [ null, %62 ]
  %148 = getelementptr inbounds i8, ptr %146, i64 56
  %149 = load i64, ptr %148, align 8
  switch i64 %149, label %153 [
    i64 1, label %150
    i64 2, label %152
  ]

150:
  %151 = getelementptr inbounds i8, ptr %146, i64 64
  store ptr %147, ptr %151, align 8
  br label %153

152:
  store i64 1, ptr %148, align 8
  br label %153

153:
  %154 = phi ptr [ %151, %150 ], [ %147, %152 ], [ %147, %145 ]
  %155 = load ptr, ptr %146, align 8
  %156 = icmp eq ptr %155, null
  br i1 %156, label %143, label %145

157:
  %158 = phi ptr [ %159, %165 ], [ %154, %143 ]
  %159 = load ptr, ptr %158, align 8
  %160 = getelementptr inbounds i8, ptr %158, i64 -8
  store i64 0, ptr %160, align 8
  %161 = getelementptr inbounds i8, ptr %158, i64 48
  %162 = load ptr, ptr %161, align 8
  %163 = icmp eq ptr %162, null
  br i1 %163, label %165, label %164

164:
  tail call void @looptree_free(ptr noundef %0, ptr noundef nonnull %162) nobuiltin nounwind
  br label %165

165:
  tail call void @looptree_free(ptr noundef %0, ptr noundef nonnull %158) nobuiltin nounwind
  %166 = load i64, ptr %4, align 8
  %167 = add nsw i64 %166, 1
  store i64 %167, ptr %4, align 8
  %168 = icmp eq ptr %159, null
  br i1 %168, label %169, label %157

169:
  %170 = phi i64 [ %140, %143 ], [ %140, %62 ], [ 1000, %12 ], [ 1000, %8 ], [ %140, %165 ]
  store i64 %170, ptr %4, align 8
  br label %171

171:
  %172 = add i64 %1, 56
  %173 = tail call ptr @looptree_allocate(ptr noundef nonnull %0, i64 noundef %172, i64 noundef 64) nobuiltin nounwind
  %174 = icmp eq ptr %173, null
  br i1 %174, label %187, label %175

175:
  %176 = getelementptr inbounds i8, ptr %173, i64 -8
  store i64 1, ptr %176, align 8
  %177 = getelementptr inbounds i8, ptr %173, i64 56
  %178 = icmp ne i64 %1, 0
  %179 = zext i1 %178 to i64
  store i64 1, ptr %173, align 8
  %180 = getelementptr inbounds i8, ptr %173, i64 8
  store i64 %2, ptr %180, align 8
  %181 = getelementptr inbounds i8, ptr %173, i64 16
  store i64 %1, ptr %181, align 8
  %182 = getelementptr inbounds i8, ptr %173, i64 24
  store ptr %177, ptr %182, align 8
  %183 = getelementptr inbounds i8, ptr %173, i64 32
  store i64 %179, ptr %183, align 8
  %184 = getelementptr inbounds i8, ptr %173, i64 40
  store i64 0, ptr %184, align 8
  %185 = getelementptr inbounds i8, ptr %173, i64 48
  store ptr null, ptr %185, align 8
  br i1 %178, label %186, label %187

186:
  tail call void @llvm.memset.p0.i64(ptr nonnull align 1 %177, i8 0, i64 %1, i1 false)
  br label %187

187:
  ret ptr %173
}

declare ptr @looptree_allocate(ptr noundef, i64 noundef, i64 noundef) local_unnamed_addr

declare void @llvm.memcpy.p0.p0.i64(ptr noalias nocapture writeonly, ptr noalias nocapture readonly, i64, i1 immarg) mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)

declare void @llvm.memset.p0.i64(ptr nocapture writeonly, i8, i64, i1 immarg) mustprogress nocallback nofree nounwind willreturn memory(argmem: write)

define ptr @looptree_new_owner(ptr noundef %0, ptr noundef %1) local_unnamed_addr nounwind {
  %3 = tail call ptr @looptree_new_object(ptr noundef %0, i64 noundef 0, i64 noundef 0) nobuiltin
  %4 = icmp eq ptr %3, null
  br i1 %4, label %7, label %5

5:
  %6 = getelementptr inbounds i8, ptr %3, i64 48
  store ptr %1, ptr %6, align 8
  br label %7

7:
  ret ptr %3
}

define range(i64 0, 2) i64 @looptree_reserve(ptr noundef %0, ptr nocapture noundef %1, i64 noundef %2, i64 noundef %3, i64 noundef %4) local_unnamed_addr nounwind {
  %6 = alloca { ptr, ptr }, align 64
  %7 = alloca { ptr, i64, i64 }, align 8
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
  br i1 %3, label %62, label %4

4:
  %5 = getelementptr inbounds i8, ptr %0, i64 80
  br label %6

6:
  %7 = phi ptr [ %1, %4 ], [ %52, %58 ]
  %8 = load ptr, ptr %7, align 8
  %9 = getelementptr inbounds i8, ptr %7, i64 32
  %10 = getelementptr inbounds i8, ptr %7, i64 8
  %11 = load i64, ptr %10, align 8
  %12 = icmp eq i64 %11, 0
  br i1 %12, label %51, label %13

13:
  %14 = getelementptr inbounds i8, ptr %7, i64 24
  %15 = getelementptr inbounds i8, ptr %7, i64 16
  br label %16

16:
  %17 = phi i64 [ %11, %13 ], [ %29, %28 ]
  %18 = phi ptr [ %8, %13 ], [ %30, %28 ]
  %19 = phi i64 [ 0, %13 ], [ %31, %28 ]
  %20 = load i64, ptr %9, align 8
  %21 = icmp slt i64 %19, %20
  br i1 %21, label %22, label %51

22:
  %23 = load ptr, ptr %14, align 8
  %24 = load i64, ptr %15, align 8
  %25 = mul nsw i64 %24, %19
  %26 = getelementptr inbounds i8, ptr %23, i64 %25
  %27 = icmp sgt i64 %17, 0
  br i1 %27, label %33, label %28

28:
  %29 = phi i64 [ %17, %22 ], [ %49, %46 ]
  %30 = phi ptr [ %18, %22 ], [ %47, %46 ]
  %31 = add nuw nsw i64 %19, 1
  %32 = icmp eq i64 %29, 0
  br i1 %32, label %51, label %16

33:
  %34 = phi i64 [ %48, %46 ], [ 0, %22 ]
  %35 = phi ptr [ %47, %46 ], [ %18, %22 ]
  %36 = getelementptr inbounds ptr, ptr %26, i64 %34
  %37 = load ptr, ptr %36, align 8
  %38 = icmp eq ptr %37, null
  br i1 %38, label %46, label %39

39:
  %40 = load i64, ptr %37, align 8
  %41 = add nsw i64 %40, -1
  store i64 %41, ptr %37, align 8
  %42 = icmp eq i64 %41, 0
  br i1 %42, label %43, label %46

43:
  %44 = load ptr, ptr %36, align 8
  store ptr %35, ptr %44, align 8
  %45 = load ptr, ptr %36, align 8
  br label %46

46:
  %47 = phi ptr [ %35, %39 ], [ %45, %43 ], [ %35, %33 ]
  store ptr null, ptr %36, align 8
  %48 = add nuw nsw i64 %34, 1
  %49 = load i64, ptr %10, align 8
  %50 = icmp slt i64 %48, %49
  br i1 %50, label %33, label %28

51:
  %52 = phi ptr [ %8, %6 ], [ %18, %16 ], [ %30, %28 ]
  store i64 0, ptr %9, align 8
  %53 = getelementptr inbounds i8, ptr %7, i64 -8
  store i64 0, ptr %53, align 8
  %54 = getelementptr inbounds i8, ptr %7, i64 48
  %55 = load ptr, ptr %54, align 8
  %56 = icmp eq ptr %55, null
  br i1 %56, label %58, label %57

57:
  tail call void @looptree_free(ptr noundef %0, ptr noundef nonnull %55) nobuiltin nounwind
  br label %58

58:
  tail call void @looptree_free(ptr noundef %0, ptr noundef nonnull %7) nobuiltin nounwind
  %59 = load i64, ptr %5, align 8
  %60 = add nsw i64 %59, 1
  store i64 %60, ptr %5, align 8
  %61 = icmp eq ptr %52, null
  br i1 %61, label %62, label %6

62:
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

define i64 @looptree_stack_floor(ptr nocapture noundef readnone %0) local_unnamed_addr nounwind {
  %2 = tail call ptr @looptree_lowest_frame() nobuiltin nounwind
  %3 = ptrtoint ptr %2 to i64
  ret i64 %3
}

declare ptr @looptree_lowest_frame() local_unnamed_addr

declare ptr @realloc(ptr noundef, i64 noundef) local_unnamed_addr

declare ptr @llvm.ptrmask.p0.i64(ptr, i64) mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)

declare void @llvm.memmove.p0.p0.i64(ptr nocapture writeonly, ptr nocapture readonly, i64, i1 immarg) mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
