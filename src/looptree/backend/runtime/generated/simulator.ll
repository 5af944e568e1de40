; Exports: looptree_simulate
; Made from simulator.c by tools/generate_runtime.py.

%looptree.simulator.struct.anon = type { i32, ptr }

define range(i32 0, 720) i32 @looptree_simulate(ptr nocapture noundef readonly %0, ptr noundef %1, i64 noundef %2, i64 noundef %3, i64 noundef %4) local_unnamed_addr nounwind {
  %6 = alloca [1024 x %looptree.simulator.struct.anon], align 16
  %7 = mul i64 %4, 6364136223846793005
  %8 = add i64 %7, 1442695040888963407
  %9 = lshr i64 %8, 32
  %10 = mul i64 %9, %2
  %11 = mul i64 %8, 6364136223846793005
  %12 = add i64 %11, 1442695040888963407
  %13 = lshr i64 %12, 32
  %14 = mul i64 %13, %2
  %15 = lshr i64 %14, 32
  %16 = icmp eq i64 %2, 0
  br label %17

17:
  %18 = phi i64 [ %15, %5 ], [ %27, %26 ]
  br i1 %16, label %28, label %19

19:
  %20 = phi i64 [ %21, %19 ], [ %18, %17 ]
  %21 = phi i64 [ %22, %19 ], [ %2, %17 ]
  %22 = urem i64 %20, %21
  %23 = icmp eq i64 %22, 0
  br i1 %23, label %24, label %19

24:
  %25 = icmp eq i64 %21, 1
  br i1 %25, label %33, label %26

26:
  %27 = add i64 %18, 1
  br label %17

28:
  %29 = icmp eq i64 %18, 1
  br i1 %29, label %30, label %26

30:
  %31 = load ptr, ptr %0, align 8
  %32 = getelementptr inbounds i8, ptr %31, i64 8
  store i32 0, ptr %32, align 8
  br label %140

33:
  %34 = trunc i64 %2 to i32
  %35 = load ptr, ptr %0, align 8
  %36 = getelementptr inbounds i8, ptr %35, i64 8
  store i32 %34, ptr %36, align 8
  br i1 %16, label %140, label %37

37:
  %38 = lshr i64 %10, 32
  %39 = trunc i64 %3 to i32
  %40 = icmp sgt i32 %39, 0
  %41 = and i64 %3, 2147483647
  %42 = getelementptr inbounds i8, ptr %0, i64 24
  %43 = icmp eq i32 %39, 0
  %44 = getelementptr inbounds i8, ptr %0, i64 16
  %45 = getelementptr inbounds i8, ptr %0, i64 8
  br label %46

46:
  %47 = phi i64 [ 0, %37 ], [ %136, %134 ]
  %48 = phi i64 [ %38, %37 ], [ %138, %134 ]
  %49 = phi i64 [ %12, %37 ], [ %135, %134 ]
  %50 = trunc i64 %48 to i32
  %51 = load ptr, ptr %0, align 8
  %52 = getelementptr inbounds i8, ptr %51, i64 4
  store i32 %50, ptr %52, align 4
  %53 = load ptr, ptr %0, align 8
  br i1 %40, label %60, label %54

54:
  %55 = load ptr, ptr %42, align 8
  tail call void %55() nobuiltin nounwind
  br i1 %43, label %56, label %57

56:
  br label %134

57:
  %58 = getelementptr inbounds i8, ptr %53, i64 12
  %59 = getelementptr inbounds i8, ptr %53, i64 16
  br label %71

60:
  %61 = phi i64 [ %65, %60 ], [ 0, %46 ]
  %62 = getelementptr inbounds [1024 x %looptree.simulator.struct.anon], ptr %6, i64 0, i64 %61
  %63 = trunc nuw nsw i64 %61 to i32
  store i32 %63, ptr %62, align 16
  %64 = getelementptr inbounds i8, ptr %62, i64 8
  store ptr null, ptr %64, align 8
  %65 = add nuw nsw i64 %61, 1
  %66 = icmp eq i64 %65, %41
  br i1 %66, label %54, label %60

67:
  %68 = icmp ne i32 %125, 0
  %69 = trunc nuw i8 %123 to i1
  %70 = select i1 %68, i1 %69, i1 false
  br i1 %70, label %71, label %76

71:
  %72 = phi i64 [ %49, %57 ], [ %88, %67 ]
  %73 = phi i32 [ %39, %57 ], [ %125, %67 ]
  %74 = phi i8 [ 1, %57 ], [ %123, %67 ]
  %75 = sext i32 %73 to i64
  br label %80

76:
  %77 = icmp eq i32 %125, 0
  br i1 %77, label %133, label %78

78:
  %79 = sext i32 %125 to i64
  br label %127

80:
  %81 = phi i64 [ %72, %71 ], [ %88, %122 ]
  %82 = phi i64 [ %75, %71 ], [ %86, %122 ]
  %83 = phi i32 [ %73, %71 ], [ %125, %122 ]
  %84 = phi i32 [ 0, %71 ], [ %124, %122 ]
  %85 = phi i8 [ %74, %71 ], [ %123, %122 ]
  %86 = add nsw i64 %82, -1
  %87 = mul i64 %81, 6364136223846793005
  %88 = add i64 %87, 1442695040888963407
  %89 = lshr i64 %88, 32
  %90 = mul nsw i64 %89, %82
  %91 = lshr i64 %90, 32
  %92 = getelementptr inbounds %looptree.simulator.struct.anon, ptr %6, i64 %91
  %93 = load i32, ptr %92, align 16
  %94 = getelementptr inbounds i8, ptr %92, i64 4
  %95 = load i32, ptr %94, align 4
  %96 = getelementptr inbounds i8, ptr %92, i64 8
  %97 = load ptr, ptr %96, align 8
  %98 = getelementptr inbounds [1024 x %looptree.simulator.struct.anon], ptr %6, i64 0, i64 %86
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 16 dereferenceable(16) %92, ptr noundef nonnull align 16 dereferenceable(16) %98, i64 16, i1 false)
  store i32 %93, ptr %53, align 8
  store i32 0, ptr %58, align 4
  store ptr %97, ptr %59, align 8
  %99 = icmp eq ptr %97, null
  br i1 %99, label %102, label %100

100:
  %101 = load ptr, ptr %44, align 8
  tail call void %101(ptr noundef nonnull %97) nobuiltin nounwind
  br label %104

102:
  %103 = load ptr, ptr %45, align 8
  tail call void %103(ptr noundef %1) nobuiltin nounwind
  br label %104

104:
  %105 = load ptr, ptr %59, align 8
  %106 = load i32, ptr %58, align 4
  %107 = icmp eq i32 %106, 0
  br i1 %107, label %118, label %108

108:
  %109 = icmp eq i32 %84, 0
  %110 = icmp eq i32 %84, %106
  %111 = or i1 %109, %110
  %112 = and i8 %85, 1
  %113 = icmp ne i8 %112, 0
  %114 = select i1 %111, i1 %113, i1 false
  %115 = zext i1 %114 to i8
  store i32 %93, ptr %98, align 16
  %116 = getelementptr inbounds i8, ptr %98, i64 4
  store i32 %95, ptr %116, align 4
  %117 = getelementptr inbounds i8, ptr %98, i64 8
  store ptr %105, ptr %117, align 8
  br label %122

118:
  tail call void @free(ptr noundef %105) nobuiltin nounwind
  %119 = add nsw i32 %83, -1
  %120 = sext i32 %119 to i64
  %121 = getelementptr inbounds [1024 x %looptree.simulator.struct.anon], ptr %6, i64 0, i64 %120
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 16 dereferenceable(16) %98, ptr noundef nonnull align 16 dereferenceable(16) %121, i64 16, i1 false)
  br label %122

122:
  %123 = phi i8 [ %115, %108 ], [ %85, %118 ]
  %124 = phi i32 [ %106, %108 ], [ %84, %118 ]
  %125 = phi i32 [ %83, %108 ], [ %119, %118 ]
  %126 = icmp eq i64 %86, 0
  br i1 %126, label %67, label %80

127:
  %128 = phi i64 [ %79, %78 ], [ %129, %127 ]
  %129 = add nsw i64 %128, -1
  %130 = getelementptr inbounds [1024 x %looptree.simulator.struct.anon], ptr %6, i64 0, i64 %129, i32 1
  %131 = load ptr, ptr %130, align 8
  tail call void @free(ptr noundef %131) nobuiltin nounwind
  %132 = icmp eq i64 %129, 0
  br i1 %132, label %133, label %127

133:
  br i1 %69, label %134, label %140

134:
  %135 = phi i64 [ %49, %56 ], [ %88, %133 ]
  %136 = add nuw i64 %47, 1
  %137 = add i64 %48, %18
  %138 = urem i64 %137, %2
  %139 = icmp eq i64 %136, %2
  br i1 %139, label %140, label %46

140:
  %141 = phi i32 [ 0, %33 ], [ 0, %30 ], [ 719, %133 ], [ 0, %134 ]
  ret i32 %141
}

declare void @llvm.memcpy.p0.p0.i64(ptr noalias nocapture writeonly, ptr noalias nocapture readonly, i64, i1 immarg) mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)

declare void @free(ptr noundef) local_unnamed_addr
