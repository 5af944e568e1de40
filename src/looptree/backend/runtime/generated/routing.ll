; Exports: looptree_route
; Made from routing.c by tools/generate_runtime.py.

%looptree.routing.struct.Frame = type { %looptree.routing.struct.Record, [1024 x %looptree.routing.union.Slot] }
%looptree.routing.struct.Record = type { ptr, [2 x i64], ptr, ptr, [5 x ptr], i64, i32, i32 }
%looptree.routing.union.Slot = type { i64 }
%looptree.routing.struct.Layout = type { ptr, ptr, ptr, ptr, ptr, ptr, i64, i64, i64, ptr, ptr, ptr, [256 x i64] }
%looptree.routing.struct.Take = type { i64, i64, i64, ptr, %looptree.routing.union.anon }
%looptree.routing.union.anon = type { %looptree.routing.struct.anon.8 }
%looptree.routing.struct.anon.8 = type { i64, i64, i64, i64, i64 }
%looptree.routing.struct.Bound = type { i64, i64, i64 }
%looptree.routing.struct.Name = type { ptr, ptr, ptr }
%looptree.routing.struct.LookUp = type { ptr, ptr }

@PyExc_Exception = external local_unnamed_addr global ptr, align 8

define ptr @looptree_route(ptr noundef %0, ptr noundef %1, i64 noundef %2, ptr noundef %3) local_unnamed_addr nounwind {
  %5 = alloca ptr, align 8
  %6 = alloca [128 x ptr], align 16
  %7 = tail call ptr @PyTuple_GetItem(ptr noundef %0, i64 noundef 0) nobuiltin nounwind
  %8 = tail call ptr @PyByteArray_AsString(ptr noundef %7) nobuiltin nounwind
  %9 = icmp eq ptr %3, null
  %10 = getelementptr inbounds i8, ptr %8, i64 16
  %11 = load ptr, ptr %10, align 8
  %12 = icmp eq ptr %11, null
  br i1 %9, label %13, label %28

13:
  br i1 %12, label %22, label %14

14:
  %15 = getelementptr inbounds i8, ptr %8, i64 24
  %16 = load i64, ptr %15, align 8
  %17 = icmp eq i64 %16, %2
  br i1 %17, label %18, label %29

18:
  %19 = getelementptr inbounds i8, ptr %8, i64 32
  %20 = load i64, ptr %19, align 8
  %21 = icmp eq i64 %20, %2
  br i1 %21, label %22, label %29

22:
  %23 = getelementptr inbounds i8, ptr %8, i64 8
  %24 = load ptr, ptr %23, align 8
  %25 = call fastcc zeroext i1 @looptree.routing.try_routes(ptr noundef %24, ptr noundef %1, i64 noundef %2, ptr noundef nonnull %5) nobuiltin
  br i1 %25, label %26, label %157

26:
  %27 = load ptr, ptr %5, align 8
  br label %160

28:
  br i1 %12, label %154, label %29

29:
  %30 = getelementptr inbounds i8, ptr %8, i64 16
  %31 = getelementptr inbounds i8, ptr %8, i64 32
  %32 = load i64, ptr %31, align 8
  %33 = icmp slt i64 %32, %2
  br i1 %33, label %154, label %34

34:
  %35 = getelementptr inbounds i8, ptr %8, i64 24
  %36 = load i64, ptr %35, align 8
  %37 = icmp sgt i64 %36, 0
  br i1 %37, label %39, label %38

38:
  br i1 %9, label %59, label %50

39:
  %40 = phi i64 [ %48, %45 ], [ 0, %34 ]
  %41 = icmp slt i64 %40, %2
  br i1 %41, label %42, label %45

42:
  %43 = getelementptr inbounds ptr, ptr %1, i64 %40
  %44 = load ptr, ptr %43, align 8
  br label %45

45:
  %46 = phi ptr [ %44, %42 ], [ null, %39 ]
  %47 = getelementptr inbounds ptr, ptr %6, i64 %40
  store ptr %46, ptr %47, align 8
  %48 = add nuw nsw i64 %40, 1
  %49 = icmp eq i64 %48, %36
  br i1 %49, label %38, label %39

50:
  %51 = tail call i64 @PyTuple_Size(ptr noundef nonnull %3) nobuiltin nounwind
  %52 = getelementptr ptr, ptr %1, i64 %2
  %53 = icmp sgt i64 %51, 0
  br i1 %53, label %56, label %54

54:
  %55 = load i64, ptr %35, align 8
  br label %59

56:
  %57 = getelementptr inbounds i8, ptr %8, i64 40
  %58 = getelementptr inbounds i8, ptr %8, i64 48
  br label %64

59:
  %60 = phi i64 [ %55, %54 ], [ %36, %38 ], [ %69, %82 ]
  %61 = icmp sgt i64 %60, %2
  br i1 %61, label %62, label %128

62:
  %63 = getelementptr inbounds i8, ptr %8, i64 48
  br label %88

64:
  %65 = phi i64 [ 0, %56 ], [ %86, %82 ]
  %66 = tail call ptr @PyTuple_GetItem(ptr noundef nonnull %3, i64 noundef %65) nobuiltin nounwind
  %67 = load i64, ptr %57, align 8
  %68 = tail call i64 @llvm.smax.i64(i64 %67, i64 %2)
  %69 = load i64, ptr %35, align 8
  %70 = icmp slt i64 %68, %69
  br i1 %70, label %71, label %79

71:
  %72 = phi i64 [ %77, %76 ], [ %68, %64 ]
  %73 = getelementptr inbounds [0 x ptr], ptr %58, i64 0, i64 %72
  %74 = load ptr, ptr %73, align 8
  %75 = icmp eq ptr %74, %66
  br i1 %75, label %79, label %76

76:
  %77 = add i64 %72, 1
  %78 = icmp eq i64 %77, %69
  br i1 %78, label %154, label %71

79:
  %80 = phi i64 [ %68, %64 ], [ %72, %71 ]
  %81 = icmp eq i64 %80, %69
  br i1 %81, label %154, label %82

82:
  %83 = getelementptr ptr, ptr %52, i64 %65
  %84 = load ptr, ptr %83, align 8
  %85 = getelementptr inbounds ptr, ptr %6, i64 %80
  store ptr %84, ptr %85, align 8
  %86 = add nuw nsw i64 %65, 1
  %87 = icmp eq i64 %86, %51
  br i1 %87, label %59, label %64

88:
  %89 = phi i64 [ %60, %62 ], [ %125, %124 ]
  %90 = phi i64 [ %2, %62 ], [ %126, %124 ]
  %91 = getelementptr inbounds ptr, ptr %6, i64 %90
  %92 = load ptr, ptr %91, align 8
  %93 = icmp eq ptr %92, null
  br i1 %93, label %94, label %124

94:
  %95 = load i64, ptr %31, align 8
  %96 = icmp sgt i64 %95, %90
  %97 = load ptr, ptr %30, align 8
  br i1 %96, label %105, label %98

98:
  %99 = tail call ptr @PyFunction_GetKwDefaults(ptr noundef %97) nobuiltin nounwind
  %100 = icmp eq ptr %99, null
  br i1 %100, label %118, label %101

101:
  %102 = getelementptr inbounds [0 x ptr], ptr %63, i64 0, i64 %90
  %103 = load ptr, ptr %102, align 8
  %104 = tail call ptr @PyDict_GetItemWithError(ptr noundef nonnull %99, ptr noundef %103) nobuiltin nounwind
  br label %119

105:
  %106 = tail call ptr @PyFunction_GetDefaults(ptr noundef %97) nobuiltin nounwind
  %107 = load i64, ptr %31, align 8
  %108 = sub nsw i64 %90, %107
  %109 = icmp eq ptr %106, null
  br i1 %109, label %112, label %110

110:
  %111 = tail call i64 @PyTuple_Size(ptr noundef nonnull %106) nobuiltin nounwind
  br label %112

112:
  %113 = phi i64 [ %111, %110 ], [ 0, %105 ]
  %114 = add nsw i64 %113, %108
  %115 = icmp sgt i64 %114, -1
  br i1 %115, label %116, label %118

116:
  %117 = tail call ptr @PyTuple_GetItem(ptr noundef %106, i64 noundef %114) nobuiltin nounwind
  br label %119

118:
  store ptr null, ptr %91, align 8
  br label %154

119:
  %120 = phi ptr [ %104, %101 ], [ %117, %116 ]
  store ptr %120, ptr %91, align 8
  %121 = icmp eq ptr %120, null
  br i1 %121, label %154, label %122

122:
  %123 = load i64, ptr %35, align 8
  br label %124

124:
  %125 = phi i64 [ %123, %122 ], [ %89, %88 ]
  %126 = add nsw i64 %90, 1
  %127 = icmp slt i64 %126, %125
  br i1 %127, label %88, label %128

128:
  %129 = phi i64 [ %60, %59 ], [ %125, %124 ]
  %130 = icmp sgt i64 %129, %2
  br i1 %130, label %138, label %131

131:
  %132 = phi i64 [ %129, %128 ], [ %143, %138 ]
  %133 = getelementptr inbounds i8, ptr %8, i64 8
  %134 = load ptr, ptr %133, align 8
  %135 = call fastcc zeroext i1 @looptree.routing.try_routes(ptr noundef %134, ptr noundef nonnull %6, i64 noundef %132, ptr noundef nonnull %5) nobuiltin
  %136 = load i64, ptr %35, align 8
  %137 = icmp sgt i64 %136, %2
  br i1 %137, label %147, label %145

138:
  %139 = phi i64 [ %142, %138 ], [ %2, %128 ]
  %140 = getelementptr inbounds [128 x ptr], ptr %6, i64 0, i64 %139
  %141 = load ptr, ptr %140, align 8
  tail call void @Py_IncRef(ptr noundef %141) nobuiltin nounwind
  %142 = add nsw i64 %139, 1
  %143 = load i64, ptr %35, align 8
  %144 = icmp slt i64 %142, %143
  br i1 %144, label %138, label %131

145:
  %146 = load ptr, ptr %5, align 8
  br i1 %135, label %160, label %157

147:
  %148 = phi i64 [ %151, %147 ], [ %2, %131 ]
  %149 = getelementptr inbounds [128 x ptr], ptr %6, i64 0, i64 %148
  %150 = load ptr, ptr %149, align 8
  tail call void @Py_DecRef(ptr noundef %150) nobuiltin nounwind
  %151 = add nsw i64 %148, 1
  %152 = load i64, ptr %35, align 8
  %153 = icmp slt i64 %151, %152
  br i1 %153, label %147, label %145

154:
  %155 = tail call ptr @PyErr_Occurred() nobuiltin nounwind
  %156 = icmp eq ptr %155, null
  br i1 %156, label %157, label %160

157:
  %158 = load ptr, ptr %8, align 8
  %159 = tail call ptr @PyObject_Vectorcall(ptr noundef %158, ptr noundef %1, i64 noundef %2, ptr noundef %3) nobuiltin nounwind
  br label %160

160:
  %161 = phi ptr [ %27, %26 ], [ %159, %157 ], [ %146, %145 ], [ null, %154 ]
  ret ptr %161
}

declare ptr @PyByteArray_AsString(ptr noundef) local_unnamed_addr

declare ptr @PyTuple_GetItem(ptr noundef, i64 noundef) local_unnamed_addr

define internal fastcc noundef zeroext i1 @looptree.routing.try_routes(ptr noundef %0, ptr nocapture noundef readonly %1, i64 noundef %2, ptr nocapture noundef writeonly %3) unnamed_addr nounwind {
  %5 = alloca [2 x ptr], align 16
  %6 = alloca %looptree.routing.struct.Frame, align 8
  %7 = alloca %looptree.routing.struct.Layout, align 8
  %8 = alloca [128 x ptr], align 16
  %9 = tail call i64 @PyList_Size(ptr noundef %0) nobuiltin nounwind
  %10 = icmp sgt i64 %9, 0
  br i1 %10, label %11, label %272

11:
  %12 = getelementptr inbounds i8, ptr %7, i64 16
  %13 = getelementptr inbounds i8, ptr %7, i64 8
  %14 = getelementptr inbounds i8, ptr %7, i64 24
  %15 = getelementptr inbounds i8, ptr %6, i64 96
  %16 = getelementptr inbounds i8, ptr %5, i64 8
  br label %17

17:
  %18 = phi i64 [ 0, %11 ], [ %269, %268 ]
  %19 = call ptr @PyList_GetItem(ptr noundef %0, i64 noundef %18) nobuiltin nounwind
  %20 = call ptr @PyTuple_GetItem(ptr noundef %19, i64 noundef 0) nobuiltin nounwind
  %21 = call ptr @PyByteArray_AsString(ptr noundef %20) nobuiltin nounwind
  %22 = getelementptr inbounds i8, ptr %21, i64 16
  %23 = load i64, ptr %22, align 8
  %24 = icmp eq i64 %23, %2
  br i1 %24, label %25, label %268

25:
  %26 = load i64, ptr %21, align 8
  %27 = icmp slt i64 %26, 1
  br i1 %27, label %268, label %28

28:
  store ptr %21, ptr %7, align 8
  store ptr null, ptr %12, align 8
  store ptr null, ptr %13, align 8
  store ptr null, ptr %14, align 8
  call void @Py_IncRef(ptr noundef %19) nobuiltin nounwind
  %29 = load ptr, ptr %7, align 8
  %30 = getelementptr inbounds i8, ptr %29, i64 96
  %31 = load i64, ptr %30, align 8
  %32 = icmp slt i64 %31, 1
  br i1 %32, label %96, label %33

33:
  %34 = getelementptr inbounds i8, ptr %29, i64 88
  %35 = getelementptr inbounds i8, ptr %29, i64 40
  br label %36

36:
  %37 = phi ptr [ %15, %33 ], [ %92, %91 ]
  %38 = phi i64 [ 0, %33 ], [ %93, %91 ]
  %39 = load ptr, ptr %34, align 8
  %40 = getelementptr inbounds %looptree.routing.struct.Take, ptr %39, i64 %38
  %41 = getelementptr inbounds i8, ptr %40, i64 8
  %42 = load i64, ptr %41, align 8
  switch i64 %42, label %48 [
    i64 -1, label %43
    i64 -2, label %50
  ]

43:
  %44 = getelementptr inbounds i8, ptr %40, i64 16
  %45 = load i64, ptr %44, align 8
  %46 = getelementptr inbounds ptr, ptr %1, i64 %45
  %47 = load ptr, ptr %46, align 8
  br label %56

48:
  %49 = getelementptr inbounds ptr, ptr %8, i64 %42
  br label %50

50:
  %51 = phi ptr [ %49, %48 ], [ %35, %36 ]
  %52 = load ptr, ptr %51, align 8
  %53 = getelementptr inbounds i8, ptr %40, i64 16
  %54 = load i64, ptr %53, align 8
  %55 = call ptr @PyTuple_GetItem(ptr noundef %52, i64 noundef %54) nobuiltin nounwind
  br label %56

56:
  %57 = phi ptr [ %47, %43 ], [ %55, %50 ]
  %58 = getelementptr inbounds ptr, ptr %8, i64 %38
  store ptr %57, ptr %58, align 8
  %59 = getelementptr inbounds i8, ptr %57, i64 8
  %60 = load ptr, ptr %59, align 8
  %61 = getelementptr inbounds i8, ptr %40, i64 24
  %62 = load ptr, ptr %61, align 8
  %63 = icmp eq ptr %60, %62
  br i1 %63, label %64, label %258

64:
  %65 = load i64, ptr %40, align 8
  switch i64 %65, label %88 [
    i64 4, label %66
    i64 6, label %71
    i64 0, label %77
  ]

66:
  %67 = call i64 @PyTuple_Size(ptr noundef nonnull %57) nobuiltin nounwind
  %68 = getelementptr inbounds i8, ptr %40, i64 32
  %69 = load i64, ptr %68, align 8
  %70 = icmp eq i64 %67, %69
  br i1 %70, label %91, label %258

71:
  %72 = getelementptr inbounds i8, ptr %40, i64 32
  %73 = load i64, ptr %72, align 8
  %74 = getelementptr inbounds ptr, ptr %8, i64 %73
  %75 = load ptr, ptr %74, align 8
  %76 = icmp eq ptr %57, %75
  br i1 %76, label %91, label %258

77:
  %78 = load i64, ptr %41, align 8
  %79 = icmp eq i64 %78, -2
  br i1 %79, label %88, label %80

80:
  %81 = phi i64 [ %84, %83 ], [ %38, %77 ]
  %82 = icmp eq i64 %81, 0
  br i1 %82, label %88, label %83

83:
  %84 = add nsw i64 %81, -1
  %85 = getelementptr inbounds ptr, ptr %8, i64 %84
  %86 = load ptr, ptr %85, align 8
  %87 = icmp eq ptr %86, %57
  br i1 %87, label %258, label %80

88:
  %89 = call ptr @looptree_take(ptr noundef nonnull %7, ptr noundef nonnull %40, ptr noundef %57, ptr noundef %37) nobuiltin nounwind
  %90 = icmp eq ptr %89, null
  br i1 %90, label %258, label %91

91:
  %92 = phi ptr [ %89, %88 ], [ %37, %71 ], [ %37, %66 ]
  %93 = add nuw nsw i64 %38, 1
  %94 = load i64, ptr %30, align 8
  %95 = icmp slt i64 %93, %94
  br i1 %95, label %36, label %96

96:
  %97 = getelementptr inbounds i8, ptr %21, i64 112
  %98 = load i64, ptr %97, align 8
  %99 = icmp slt i64 %98, 1
  br i1 %99, label %131, label %100

100:
  %101 = getelementptr inbounds i8, ptr %21, i64 104
  %102 = load ptr, ptr %101, align 8
  %103 = load i64, ptr %102, align 8
  %104 = getelementptr inbounds %looptree.routing.union.Slot, ptr %15, i64 %103
  %105 = load i64, ptr %104, align 8
  %106 = getelementptr inbounds i8, ptr %102, i64 8
  %107 = load i64, ptr %106, align 8
  %108 = icmp slt i64 %105, %107
  br i1 %108, label %258, label %109

109:
  %110 = getelementptr inbounds i8, ptr %102, i64 16
  %111 = load i64, ptr %110, align 8
  %112 = icmp sgt i64 %105, %111
  br i1 %112, label %258, label %113

113:
  %114 = phi i64 [ %115, %125 ], [ 0, %109 ]
  %115 = add nuw nsw i64 %114, 1
  %116 = icmp eq i64 %115, %98
  br i1 %116, label %129, label %117

117:
  %118 = getelementptr inbounds %looptree.routing.struct.Bound, ptr %102, i64 %115
  %119 = load i64, ptr %118, align 8
  %120 = getelementptr inbounds %looptree.routing.union.Slot, ptr %15, i64 %119
  %121 = load i64, ptr %120, align 8
  %122 = getelementptr inbounds i8, ptr %118, i64 8
  %123 = load i64, ptr %122, align 8
  %124 = icmp slt i64 %121, %123
  br i1 %124, label %129, label %125

125:
  %126 = getelementptr inbounds %looptree.routing.struct.Bound, ptr %102, i64 %115, i32 2
  %127 = load i64, ptr %126, align 8
  %128 = icmp sgt i64 %121, %127
  br i1 %128, label %129, label %113

129:
  %130 = icmp slt i64 %115, %98
  br i1 %130, label %258, label %131

131:
  %132 = load ptr, ptr %14, align 8
  %133 = icmp eq ptr %132, null
  br i1 %133, label %136, label %134

134:
  %135 = call zeroext i1 @looptree_lay_out(ptr noundef nonnull %7) nobuiltin nounwind
  br i1 %135, label %136, label %258

136:
  %137 = getelementptr inbounds i8, ptr %21, i64 128
  %138 = load i64, ptr %137, align 8
  %139 = icmp sgt i64 %138, 0
  br i1 %139, label %140, label %146

140:
  %141 = getelementptr inbounds i8, ptr %21, i64 120
  br label %153

142:
  %143 = add nuw nsw i64 %154, 1
  %144 = load i64, ptr %137, align 8
  %145 = icmp slt i64 %143, %144
  br i1 %145, label %153, label %146

146:
  %147 = getelementptr inbounds i8, ptr %21, i64 136
  %148 = getelementptr inbounds i8, ptr %21, i64 144
  %149 = load i64, ptr %148, align 8
  %150 = icmp slt i64 %149, 1
  br i1 %150, label %191, label %151

151:
  %152 = load ptr, ptr %147, align 8
  br label %174

153:
  %154 = phi i64 [ 0, %140 ], [ %143, %142 ]
  %155 = load ptr, ptr %141, align 8
  %156 = getelementptr inbounds %looptree.routing.struct.Name, ptr %155, i64 %154
  %157 = getelementptr inbounds i8, ptr %156, i64 8
  %158 = load ptr, ptr %157, align 8
  %159 = icmp eq ptr %158, null
  %160 = load ptr, ptr %156, align 8
  br i1 %159, label %163, label %161

161:
  %162 = call ptr @PyDict_GetItemWithError(ptr noundef %160, ptr noundef nonnull %158) nobuiltin nounwind
  br label %165

163:
  %164 = load ptr, ptr %160, align 8
  br label %165

165:
  %166 = phi ptr [ %162, %161 ], [ %164, %163 ]
  %167 = getelementptr inbounds i8, ptr %156, i64 16
  %168 = load ptr, ptr %167, align 8
  %169 = icmp eq ptr %166, %168
  br i1 %169, label %142, label %258

170:
  %171 = add nuw nsw i64 %176, 1
  %172 = load i64, ptr %148, align 8
  %173 = icmp slt i64 %171, %172
  br i1 %173, label %174, label %191

174:
  %175 = phi ptr [ %187, %170 ], [ %152, %151 ]
  %176 = phi i64 [ %171, %170 ], [ 0, %151 ]
  %177 = getelementptr inbounds %looptree.routing.struct.LookUp, ptr %175, i64 %176
  %178 = load ptr, ptr %177, align 8
  %179 = call ptr @PyObject_Vectorcall(ptr noundef %178, ptr noundef null, i64 noundef 0, ptr noundef null) nobuiltin nounwind
  %180 = icmp eq ptr %179, null
  br i1 %180, label %181, label %186

181:
  %182 = load ptr, ptr @PyExc_Exception, align 8
  %183 = call i32 @PyErr_ExceptionMatches(ptr noundef %182) nobuiltin nounwind
  %184 = icmp eq i32 %183, 0
  br i1 %184, label %186, label %185

185:
  call void @PyErr_Clear() nobuiltin nounwind
  br label %186

186:
  call void @Py_DecRef(ptr noundef %179) nobuiltin nounwind
  %187 = load ptr, ptr %147, align 8
  %188 = getelementptr inbounds %looptree.routing.struct.LookUp, ptr %187, i64 %176, i32 1
  %189 = load ptr, ptr %188, align 8
  %190 = icmp eq ptr %179, %189
  br i1 %190, label %170, label %258

191:
  %192 = load i64, ptr %21, align 8
  %193 = add i64 %192, -1
  store i64 %193, ptr %21, align 8
  %194 = load ptr, ptr %7, align 8
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 8 dereferenceable(96) %6, i8 0, i64 96, i1 false)
  %195 = getelementptr inbounds i8, ptr %194, i64 24
  %196 = load i64, ptr %195, align 8
  %197 = getelementptr inbounds %looptree.routing.union.Slot, ptr %15, i64 %196
  %198 = getelementptr inbounds i8, ptr %194, i64 32
  %199 = load i64, ptr %198, align 8
  %200 = shl i64 %199, 3
  call void @llvm.memset.p0.i64(ptr nonnull align 8 %197, i8 0, i64 %200, i1 false)
  %201 = call ptr @PyEval_SaveThread() nobuiltin nounwind
  %202 = getelementptr inbounds i8, ptr %194, i64 8
  %203 = load ptr, ptr %202, align 8
  call void %203(ptr noundef nonnull %6) nobuiltin nounwind
  call void @PyEval_RestoreThread(ptr noundef %201) nobuiltin nounwind
  %204 = load ptr, ptr %14, align 8
  %205 = icmp eq ptr %204, null
  br i1 %205, label %212, label %206

206:
  %207 = load atomic ptr, ptr %6 seq_cst, align 8
  %208 = icmp eq ptr %207, null
  br i1 %208, label %209, label %212

209:
  %210 = call zeroext i1 @looptree_copy_back(ptr noundef nonnull %7) nobuiltin nounwind
  br i1 %210, label %212, label %211

211:
  call void @looptree_release(ptr noundef nonnull %6) nobuiltin nounwind
  br label %258

212:
  %213 = load atomic ptr, ptr %6 seq_cst, align 8
  %214 = icmp eq ptr %213, null
  br i1 %214, label %215, label %224

215:
  %216 = getelementptr inbounds i8, ptr %194, i64 160
  %217 = load i64, ptr %216, align 8
  %218 = icmp eq i64 %217, 0
  br i1 %218, label %224, label %219

219:
  %220 = load ptr, ptr %13, align 8
  %221 = call ptr @looptree_give(ptr noundef nonnull %194, ptr noundef nonnull %6, ptr noundef nonnull %8, ptr noundef %220) nobuiltin nounwind
  %222 = icmp eq ptr %221, null
  br i1 %222, label %223, label %258

223:
  call void @PyErr_Clear() nobuiltin nounwind
  br label %224

224:
  %225 = load i64, ptr %195, align 8
  %226 = load i64, ptr %198, align 8
  %227 = add nsw i64 %226, %225
  %228 = shl i64 %227, 3
  %229 = add i64 %228, 96
  %230 = call ptr @PyBytes_FromStringAndSize(ptr noundef nonnull %6, i64 noundef %229) nobuiltin nounwind
  store ptr %230, ptr %5, align 16
  %231 = getelementptr inbounds i8, ptr %194, i64 16
  %232 = load i64, ptr %231, align 8
  %233 = call ptr @PyTuple_New(i64 noundef %232) nobuiltin nounwind
  store ptr %233, ptr %16, align 8
  %234 = icmp ne ptr %230, null
  %235 = icmp ne ptr %233, null
  %236 = select i1 %234, i1 %235, i1 false
  br i1 %236, label %237, label %254

237:
  %238 = load i64, ptr %231, align 8
  %239 = icmp sgt i64 %238, 0
  br i1 %239, label %245, label %240

240:
  %241 = getelementptr inbounds i8, ptr %194, i64 48
  %242 = load ptr, ptr %241, align 8
  %243 = call ptr @PyObject_Vectorcall(ptr noundef %242, ptr noundef nonnull %5, i64 noundef 2, ptr noundef null) nobuiltin nounwind
  %244 = load ptr, ptr %5, align 16
  br label %254

245:
  %246 = phi i64 [ %251, %245 ], [ 0, %237 ]
  %247 = getelementptr inbounds ptr, ptr %1, i64 %246
  %248 = load ptr, ptr %247, align 8
  call void @Py_IncRef(ptr noundef %248) nobuiltin nounwind
  %249 = load ptr, ptr %247, align 8
  %250 = call i32 @PyTuple_SetItem(ptr noundef nonnull %233, i64 noundef %246, ptr noundef %249) nobuiltin nounwind
  %251 = add nuw nsw i64 %246, 1
  %252 = load i64, ptr %231, align 8
  %253 = icmp slt i64 %251, %252
  br i1 %253, label %245, label %240

254:
  %255 = phi ptr [ %244, %240 ], [ %230, %224 ]
  %256 = phi ptr [ %243, %240 ], [ null, %224 ]
  call void @Py_DecRef(ptr noundef %255) nobuiltin nounwind
  %257 = load ptr, ptr %16, align 8
  call void @Py_DecRef(ptr noundef %257) nobuiltin nounwind
  br label %258

258:
  %259 = phi i1 [ true, %211 ], [ true, %219 ], [ true, %254 ], [ false, %134 ], [ false, %129 ], [ false, %100 ], [ false, %109 ], [ false, %83 ], [ false, %186 ], [ false, %165 ], [ false, %56 ], [ false, %66 ], [ false, %71 ], [ false, %88 ]
  %260 = phi ptr [ null, %211 ], [ %221, %219 ], [ %256, %254 ], [ null, %134 ], [ null, %129 ], [ null, %100 ], [ null, %109 ], [ null, %83 ], [ null, %186 ], [ null, %165 ], [ null, %56 ], [ null, %66 ], [ null, %71 ], [ null, %88 ]
  store ptr %260, ptr %3, align 8
  %261 = load ptr, ptr %13, align 8
  %262 = icmp eq ptr %261, null
  br i1 %262, label %264, label %263

263:
  call void @looptree_drop_layout(ptr noundef nonnull %7) nobuiltin nounwind
  br label %264

264:
  call void @Py_DecRef(ptr noundef %19) nobuiltin nounwind
  br i1 %259, label %272, label %265

265:
  %266 = call ptr @PyErr_Occurred() nobuiltin nounwind
  %267 = icmp eq ptr %266, null
  br i1 %267, label %268, label %272

268:
  %269 = add nuw nsw i64 %18, 1
  %270 = call i64 @PyList_Size(ptr noundef %0) nobuiltin nounwind
  %271 = icmp slt i64 %269, %270
  br i1 %271, label %17, label %272

272:
  %273 = phi i1 [ false, %4 ], [ true, %264 ], [ true, %265 ], [ false, %268 ]
  ret i1 %273
}

declare void @Py_IncRef(ptr noundef) local_unnamed_addr

declare void @Py_DecRef(ptr noundef) local_unnamed_addr

declare ptr @PyErr_Occurred() local_unnamed_addr

declare ptr @PyObject_Vectorcall(ptr noundef, ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare i64 @PyList_Size(ptr noundef) local_unnamed_addr

declare ptr @PyList_GetItem(ptr noundef, i64 noundef) local_unnamed_addr

declare zeroext i1 @looptree_lay_out(ptr noundef) local_unnamed_addr

declare void @looptree_drop_layout(ptr noundef) local_unnamed_addr

declare i64 @PyTuple_Size(ptr noundef) local_unnamed_addr

declare ptr @looptree_take(ptr noundef, ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr

declare ptr @PyDict_GetItemWithError(ptr noundef, ptr noundef) local_unnamed_addr

declare i32 @PyErr_ExceptionMatches(ptr noundef) local_unnamed_addr

declare void @PyErr_Clear() local_unnamed_addr

declare void @llvm.memset.p0.i64(ptr nocapture writeonly, i8, i64, i1 immarg) mustprogress nocallback nofree nounwind willreturn memory(argmem: write)

declare ptr @PyEval_SaveThread() local_unnamed_addr

declare void @PyEval_RestoreThread(ptr noundef) local_unnamed_addr

declare zeroext i1 @looptree_copy_back(ptr noundef) local_unnamed_addr

declare void @looptree_release(ptr noundef) local_unnamed_addr

declare ptr @looptree_give(ptr noundef, ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr

declare ptr @PyBytes_FromStringAndSize(ptr noundef, i64 noundef) local_unnamed_addr

declare ptr @PyTuple_New(i64 noundef) local_unnamed_addr

declare i32 @PyTuple_SetItem(ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare ptr @PyFunction_GetKwDefaults(ptr noundef) local_unnamed_addr

declare ptr @PyFunction_GetDefaults(ptr noundef) local_unnamed_addr

declare i64 @llvm.smax.i64(i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)
