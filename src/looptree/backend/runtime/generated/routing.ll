; Exports: looptree_route
; Made from routing.c by tools/generate_runtime.py.

%looptree.routing.struct.Frame = type { %looptree.routing.struct.Record, [1024 x %looptree.routing.union.Slot] }
%looptree.routing.struct.Record = type { ptr, [2 x i64], ptr, ptr, [5 x ptr], i64, i32, i32 }
%looptree.routing.union.Slot = type { i64 }
%looptree.routing.struct.Take = type { i64, i64, i64, ptr, %looptree.routing.union.anon }
%looptree.routing.union.anon = type { %looptree.routing.struct.anon.4 }
%looptree.routing.struct.anon.4 = type { i64, i64, i64, i64, i64 }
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
  %6 = alloca i32, align 4
  %7 = alloca %looptree.routing.struct.Frame, align 8
  %8 = alloca [128 x ptr], align 16
  %9 = tail call i64 @PyList_Size(ptr noundef %0) nobuiltin nounwind
  %10 = icmp sgt i64 %9, 0
  br i1 %10, label %11, label %355

11:
  %12 = getelementptr inbounds i8, ptr %7, i64 96
  br label %13

13:
  %14 = phi i64 [ 0, %11 ], [ %352, %351 ]
  %15 = call ptr @PyList_GetItem(ptr noundef %0, i64 noundef %14) nobuiltin nounwind
  %16 = call ptr @PyTuple_GetItem(ptr noundef %15, i64 noundef 0) nobuiltin nounwind
  %17 = call ptr @PyByteArray_AsString(ptr noundef %16) nobuiltin nounwind
  %18 = getelementptr inbounds i8, ptr %17, i64 16
  %19 = load i64, ptr %18, align 8
  %20 = icmp eq i64 %19, %2
  br i1 %20, label %21, label %351

21:
  %22 = load i64, ptr %17, align 8
  %23 = icmp slt i64 %22, 1
  br i1 %23, label %351, label %24

24:
  %25 = getelementptr inbounds i8, ptr %17, i64 88
  %26 = load i64, ptr %25, align 8
  %27 = icmp slt i64 %26, 1
  br i1 %27, label %199, label %28

28:
  %29 = getelementptr inbounds i8, ptr %17, i64 80
  %30 = getelementptr inbounds i8, ptr %17, i64 40
  br label %31

31:
  %32 = phi ptr [ %12, %28 ], [ %195, %194 ]
  %33 = phi i64 [ 0, %28 ], [ %196, %194 ]
  %34 = load ptr, ptr %29, align 8
  %35 = getelementptr inbounds %looptree.routing.struct.Take, ptr %34, i64 %33
  %36 = getelementptr inbounds i8, ptr %35, i64 8
  %37 = load i64, ptr %36, align 8
  switch i64 %37, label %43 [
    i64 -1, label %38
    i64 -2, label %45
  ]

38:
  %39 = getelementptr inbounds i8, ptr %35, i64 16
  %40 = load i64, ptr %39, align 8
  %41 = getelementptr inbounds ptr, ptr %1, i64 %40
  %42 = load ptr, ptr %41, align 8
  br label %51

43:
  %44 = getelementptr inbounds ptr, ptr %8, i64 %37
  br label %45

45:
  %46 = phi ptr [ %44, %43 ], [ %30, %31 ]
  %47 = load ptr, ptr %46, align 8
  %48 = getelementptr inbounds i8, ptr %35, i64 16
  %49 = load i64, ptr %48, align 8
  %50 = call ptr @PyTuple_GetItem(ptr noundef %47, i64 noundef %49) nobuiltin nounwind
  br label %51

51:
  %52 = phi ptr [ %42, %38 ], [ %50, %45 ]
  %53 = getelementptr inbounds ptr, ptr %8, i64 %33
  store ptr %52, ptr %53, align 8
  %54 = getelementptr inbounds i8, ptr %52, i64 8
  %55 = load ptr, ptr %54, align 8
  %56 = getelementptr inbounds i8, ptr %35, i64 24
  %57 = load ptr, ptr %56, align 8
  %58 = icmp eq ptr %55, %57
  br i1 %58, label %59, label %351

59:
  %60 = load i64, ptr %35, align 8
  switch i64 %60, label %194 [
    i64 0, label %61
    i64 1, label %161
    i64 2, label %168
    i64 3, label %173
    i64 4, label %179
    i64 5, label %184
    i64 6, label %188
  ]

61:
  %62 = load i64, ptr %36, align 8
  %63 = icmp eq i64 %62, -2
  br i1 %63, label %72, label %64

64:
  %65 = phi i64 [ %68, %67 ], [ %33, %61 ]
  %66 = icmp eq i64 %65, 0
  br i1 %66, label %72, label %67

67:
  %68 = add nsw i64 %65, -1
  %69 = getelementptr inbounds ptr, ptr %8, i64 %68
  %70 = load ptr, ptr %69, align 8
  %71 = icmp eq ptr %70, %52
  br i1 %71, label %351, label %64

72:
  %73 = getelementptr inbounds i8, ptr %52, i64 24
  %74 = load i32, ptr %73, align 8
  %75 = sext i32 %74 to i64
  %76 = getelementptr inbounds i8, ptr %35, i64 32
  %77 = load i64, ptr %76, align 8
  %78 = ashr i64 %77, 48
  %79 = getelementptr inbounds i8, ptr %52, i64 56
  %80 = load ptr, ptr %79, align 8
  %81 = getelementptr inbounds i8, ptr %80, i64 24
  %82 = load i32, ptr %81, align 8
  %83 = and i32 %82, 16777215
  %84 = zext nneg i32 %83 to i64
  %85 = getelementptr inbounds i8, ptr %52, i64 64
  %86 = load i32, ptr %85, align 8
  %87 = and i32 %86, 1283
  %88 = zext nneg i32 %87 to i64
  %89 = shl nuw nsw i64 %88, 24
  %90 = or disjoint i64 %89, %84
  %91 = shl i64 %75, 40
  %92 = or disjoint i64 %90, %91
  %93 = and i64 %77, -281474976710656
  %94 = or i64 %92, %93
  %95 = icmp eq i64 %94, %77
  br i1 %95, label %96, label %351

96:
  %97 = getelementptr inbounds i8, ptr %35, i64 64
  %98 = load i64, ptr %97, align 8
  %99 = add nsw i64 %98, %75
  %100 = getelementptr inbounds i8, ptr %32, i64 16
  %101 = getelementptr inbounds %looptree.routing.union.Slot, ptr %100, i64 %99
  %102 = getelementptr inbounds i8, ptr %52, i64 16
  %103 = load ptr, ptr %102, align 8
  store ptr %103, ptr %32, align 8
  %104 = getelementptr inbounds i8, ptr %32, i64 8
  store i64 0, ptr %104, align 8
  %105 = icmp sgt i32 %74, 0
  br i1 %105, label %106, label %112

106:
  %107 = getelementptr inbounds i8, ptr %52, i64 32
  %108 = getelementptr inbounds i8, ptr %52, i64 40
  %109 = getelementptr inbounds i8, ptr %35, i64 48
  %110 = getelementptr inbounds i8, ptr %35, i64 56
  %111 = add nsw i64 %78, -1
  br label %116

112:
  %113 = phi i64 [ 0, %96 ], [ %147, %116 ]
  %114 = load i64, ptr %97, align 8
  %115 = icmp eq i64 %114, 0
  br i1 %115, label %156, label %149

116:
  %117 = phi i64 [ 0, %106 ], [ %147, %116 ]
  %118 = phi i64 [ 0, %106 ], [ %139, %116 ]
  %119 = load ptr, ptr %107, align 8
  %120 = getelementptr inbounds i64, ptr %119, i64 %118
  %121 = load i64, ptr %120, align 8
  %122 = load ptr, ptr %108, align 8
  %123 = getelementptr inbounds i64, ptr %122, i64 %118
  %124 = load i64, ptr %123, align 8
  %125 = load i64, ptr %109, align 8
  %126 = icmp eq i64 %125, 0
  %127 = xor i64 %118, -1
  %128 = add nsw i64 %127, %75
  %129 = select i1 %126, i64 %118, i64 %128
  %130 = getelementptr inbounds %looptree.routing.union.Slot, ptr %100, i64 %129
  store i64 %121, ptr %130, align 8
  %131 = load i64, ptr %110, align 8
  %132 = ashr i64 %124, %131
  %133 = getelementptr inbounds %looptree.routing.union.Slot, ptr %101, i64 %129
  store i64 %132, ptr %133, align 8
  %134 = and i64 %124, %111
  %135 = icmp ne i64 %134, 0
  %136 = zext i1 %135 to i64
  %137 = icmp eq i64 %124, %78
  %138 = zext i1 %137 to i64
  %139 = add nuw nsw i64 %118, 1
  %140 = shl nuw i64 %138, %139
  %141 = icmp eq i64 %121, 1
  %142 = zext i1 %141 to i64
  %143 = add nuw nsw i64 %118, 33
  %144 = shl nuw i64 %142, %143
  %145 = or i64 %144, %117
  %146 = or i64 %145, %140
  %147 = or i64 %146, %136
  %148 = icmp eq i64 %139, %75
  br i1 %148, label %112, label %116

149:
  %150 = getelementptr inbounds %looptree.routing.union.Slot, ptr %100, i64 %75
  store i64 2, ptr %150, align 8
  %151 = sdiv i64 %78, 2
  %152 = getelementptr inbounds i8, ptr %35, i64 56
  %153 = load i64, ptr %152, align 8
  %154 = ashr i64 %151, %153
  %155 = getelementptr inbounds %looptree.routing.union.Slot, ptr %101, i64 %75
  store i64 %154, ptr %155, align 8
  br label %156

156:
  %157 = getelementptr inbounds i8, ptr %35, i64 40
  %158 = load i64, ptr %157, align 8
  %159 = icmp eq i64 %113, %158
  %160 = getelementptr inbounds %looptree.routing.union.Slot, ptr %101, i64 %99
  br i1 %159, label %194, label %351

161:
  store i64 0, ptr %32, align 8
  %162 = getelementptr inbounds i8, ptr %32, i64 8
  %163 = getelementptr inbounds i8, ptr %35, i64 32
  %164 = load i64, ptr %163, align 8
  %165 = getelementptr inbounds i8, ptr %52, i64 %164
  %166 = getelementptr inbounds i8, ptr %35, i64 40
  %167 = load i64, ptr %166, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr nonnull align 8 %32, ptr align 1 %165, i64 %167, i1 false)
  br label %194

168:
  %169 = call i64 @PyLong_AsLongLongAndOverflow(ptr noundef nonnull %52, ptr noundef nonnull %6) nobuiltin nounwind
  %170 = getelementptr inbounds i8, ptr %32, i64 8
  store i64 %169, ptr %32, align 8
  %171 = load i32, ptr %6, align 4
  %172 = icmp eq i32 %171, 0
  br i1 %172, label %194, label %351

173:
  %174 = getelementptr inbounds i8, ptr %35, i64 32
  %175 = load ptr, ptr %174, align 8
  %176 = icmp eq ptr %52, %175
  %177 = zext i1 %176 to i64
  %178 = getelementptr inbounds i8, ptr %32, i64 8
  store i64 %177, ptr %32, align 8
  br label %194

179:
  %180 = call i64 @PyTuple_Size(ptr noundef nonnull %52) nobuiltin nounwind
  %181 = getelementptr inbounds i8, ptr %35, i64 32
  %182 = load i64, ptr %181, align 8
  %183 = icmp eq i64 %180, %182
  br i1 %183, label %194, label %351

184:
  %185 = getelementptr inbounds i8, ptr %35, i64 32
  %186 = load ptr, ptr %185, align 8
  %187 = icmp eq ptr %52, %186
  br i1 %187, label %194, label %351

188:
  %189 = getelementptr inbounds i8, ptr %35, i64 32
  %190 = load i64, ptr %189, align 8
  %191 = getelementptr inbounds ptr, ptr %8, i64 %190
  %192 = load ptr, ptr %191, align 8
  %193 = icmp eq ptr %52, %192
  br i1 %193, label %194, label %351

194:
  %195 = phi ptr [ %32, %59 ], [ %32, %188 ], [ %32, %184 ], [ %32, %179 ], [ %178, %173 ], [ %170, %168 ], [ %162, %161 ], [ %160, %156 ]
  %196 = add nuw nsw i64 %33, 1
  %197 = load i64, ptr %25, align 8
  %198 = icmp slt i64 %196, %197
  br i1 %198, label %31, label %199

199:
  %200 = getelementptr inbounds i8, ptr %17, i64 104
  %201 = load i64, ptr %200, align 8
  %202 = icmp slt i64 %201, 1
  br i1 %202, label %234, label %203

203:
  %204 = getelementptr inbounds i8, ptr %17, i64 96
  %205 = load ptr, ptr %204, align 8
  %206 = load i64, ptr %205, align 8
  %207 = getelementptr inbounds %looptree.routing.union.Slot, ptr %12, i64 %206
  %208 = load i64, ptr %207, align 8
  %209 = getelementptr inbounds i8, ptr %205, i64 8
  %210 = load i64, ptr %209, align 8
  %211 = icmp slt i64 %208, %210
  br i1 %211, label %351, label %212

212:
  %213 = getelementptr inbounds i8, ptr %205, i64 16
  %214 = load i64, ptr %213, align 8
  %215 = icmp sgt i64 %208, %214
  br i1 %215, label %351, label %216

216:
  %217 = phi i64 [ %218, %228 ], [ 0, %212 ]
  %218 = add nuw nsw i64 %217, 1
  %219 = icmp eq i64 %218, %201
  br i1 %219, label %232, label %220

220:
  %221 = getelementptr inbounds %looptree.routing.struct.Bound, ptr %205, i64 %218
  %222 = load i64, ptr %221, align 8
  %223 = getelementptr inbounds %looptree.routing.union.Slot, ptr %12, i64 %222
  %224 = load i64, ptr %223, align 8
  %225 = getelementptr inbounds i8, ptr %221, i64 8
  %226 = load i64, ptr %225, align 8
  %227 = icmp slt i64 %224, %226
  br i1 %227, label %232, label %228

228:
  %229 = getelementptr inbounds %looptree.routing.struct.Bound, ptr %205, i64 %218, i32 2
  %230 = load i64, ptr %229, align 8
  %231 = icmp sgt i64 %224, %230
  br i1 %231, label %232, label %216

232:
  %233 = icmp slt i64 %218, %201
  br i1 %233, label %351, label %234

234:
  call void @Py_IncRef(ptr noundef %15) nobuiltin nounwind
  %235 = getelementptr inbounds i8, ptr %17, i64 120
  %236 = load i64, ptr %235, align 8
  %237 = icmp sgt i64 %236, 0
  br i1 %237, label %238, label %244

238:
  %239 = getelementptr inbounds i8, ptr %17, i64 112
  br label %251

240:
  %241 = add nuw nsw i64 %252, 1
  %242 = load i64, ptr %235, align 8
  %243 = icmp slt i64 %241, %242
  br i1 %243, label %251, label %244

244:
  %245 = getelementptr inbounds i8, ptr %17, i64 128
  %246 = getelementptr inbounds i8, ptr %17, i64 136
  %247 = load i64, ptr %246, align 8
  %248 = icmp slt i64 %247, 1
  br i1 %248, label %289, label %249

249:
  %250 = load ptr, ptr %245, align 8
  br label %272

251:
  %252 = phi i64 [ 0, %238 ], [ %241, %240 ]
  %253 = load ptr, ptr %239, align 8
  %254 = getelementptr inbounds %looptree.routing.struct.Name, ptr %253, i64 %252
  %255 = getelementptr inbounds i8, ptr %254, i64 8
  %256 = load ptr, ptr %255, align 8
  %257 = icmp eq ptr %256, null
  %258 = load ptr, ptr %254, align 8
  br i1 %257, label %261, label %259

259:
  %260 = call ptr @PyDict_GetItemWithError(ptr noundef %258, ptr noundef nonnull %256) nobuiltin nounwind
  br label %263

261:
  %262 = load ptr, ptr %258, align 8
  br label %263

263:
  %264 = phi ptr [ %260, %259 ], [ %262, %261 ]
  %265 = getelementptr inbounds i8, ptr %254, i64 16
  %266 = load ptr, ptr %265, align 8
  %267 = icmp eq ptr %264, %266
  br i1 %267, label %240, label %348

268:
  %269 = add nuw nsw i64 %274, 1
  %270 = load i64, ptr %246, align 8
  %271 = icmp slt i64 %269, %270
  br i1 %271, label %272, label %289

272:
  %273 = phi ptr [ %285, %268 ], [ %250, %249 ]
  %274 = phi i64 [ %269, %268 ], [ 0, %249 ]
  %275 = getelementptr inbounds %looptree.routing.struct.LookUp, ptr %273, i64 %274
  %276 = load ptr, ptr %275, align 8
  %277 = call ptr @PyObject_Vectorcall(ptr noundef %276, ptr noundef null, i64 noundef 0, ptr noundef null) nobuiltin nounwind
  %278 = icmp eq ptr %277, null
  br i1 %278, label %279, label %284

279:
  %280 = load ptr, ptr @PyExc_Exception, align 8
  %281 = call i32 @PyErr_ExceptionMatches(ptr noundef %280) nobuiltin nounwind
  %282 = icmp eq i32 %281, 0
  br i1 %282, label %284, label %283

283:
  call void @PyErr_Clear() nobuiltin nounwind
  br label %284

284:
  call void @Py_DecRef(ptr noundef %277) nobuiltin nounwind
  %285 = load ptr, ptr %245, align 8
  %286 = getelementptr inbounds %looptree.routing.struct.LookUp, ptr %285, i64 %274, i32 1
  %287 = load ptr, ptr %286, align 8
  %288 = icmp eq ptr %277, %287
  br i1 %288, label %268, label %348

289:
  %290 = getelementptr inbounds i8, ptr %17, i64 16
  %291 = load i64, ptr %17, align 8
  %292 = add i64 %291, -1
  store i64 %292, ptr %17, align 8
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 8 dereferenceable(96) %7, i8 0, i64 96, i1 false)
  %293 = getelementptr inbounds i8, ptr %17, i64 24
  %294 = load i64, ptr %293, align 8
  %295 = getelementptr inbounds %looptree.routing.union.Slot, ptr %12, i64 %294
  %296 = getelementptr inbounds i8, ptr %17, i64 32
  %297 = load i64, ptr %296, align 8
  %298 = shl i64 %297, 3
  call void @llvm.memset.p0.i64(ptr nonnull align 8 %295, i8 0, i64 %298, i1 false)
  %299 = call ptr @PyEval_SaveThread() nobuiltin nounwind
  %300 = getelementptr inbounds i8, ptr %17, i64 8
  %301 = load ptr, ptr %300, align 8
  call void %301(ptr noundef nonnull %7) nobuiltin nounwind
  call void @PyEval_RestoreThread(ptr noundef %299) nobuiltin nounwind
  %302 = load atomic ptr, ptr %7 seq_cst, align 8
  %303 = icmp eq ptr %302, null
  br i1 %303, label %304, label %312

304:
  %305 = getelementptr inbounds i8, ptr %17, i64 152
  %306 = load i64, ptr %305, align 8
  %307 = icmp eq i64 %306, 0
  br i1 %307, label %312, label %308

308:
  %309 = call ptr @looptree_give(ptr noundef nonnull %17, ptr noundef nonnull %7, ptr noundef nonnull %8) nobuiltin nounwind
  %310 = icmp eq ptr %309, null
  br i1 %310, label %311, label %346

311:
  call void @PyErr_Clear() nobuiltin nounwind
  br label %312

312:
  %313 = load i64, ptr %293, align 8
  %314 = load i64, ptr %296, align 8
  %315 = add nsw i64 %314, %313
  %316 = shl i64 %315, 3
  %317 = add i64 %316, 96
  %318 = call ptr @PyBytes_FromStringAndSize(ptr noundef nonnull %7, i64 noundef %317) nobuiltin nounwind
  store ptr %318, ptr %5, align 16
  %319 = getelementptr inbounds i8, ptr %5, i64 8
  %320 = load i64, ptr %290, align 8
  %321 = call ptr @PyTuple_New(i64 noundef %320) nobuiltin nounwind
  store ptr %321, ptr %319, align 8
  %322 = icmp ne ptr %318, null
  %323 = icmp ne ptr %321, null
  %324 = select i1 %322, i1 %323, i1 false
  br i1 %324, label %325, label %342

325:
  %326 = load i64, ptr %290, align 8
  %327 = icmp sgt i64 %326, 0
  br i1 %327, label %333, label %328

328:
  %329 = getelementptr inbounds i8, ptr %17, i64 48
  %330 = load ptr, ptr %329, align 8
  %331 = call ptr @PyObject_Vectorcall(ptr noundef %330, ptr noundef nonnull %5, i64 noundef 2, ptr noundef null) nobuiltin nounwind
  %332 = load ptr, ptr %5, align 16
  br label %342

333:
  %334 = phi i64 [ %339, %333 ], [ 0, %325 ]
  %335 = getelementptr inbounds ptr, ptr %1, i64 %334
  %336 = load ptr, ptr %335, align 8
  call void @Py_IncRef(ptr noundef %336) nobuiltin nounwind
  %337 = load ptr, ptr %335, align 8
  %338 = call i32 @PyTuple_SetItem(ptr noundef nonnull %321, i64 noundef %334, ptr noundef %337) nobuiltin nounwind
  %339 = add nuw nsw i64 %334, 1
  %340 = load i64, ptr %290, align 8
  %341 = icmp slt i64 %339, %340
  br i1 %341, label %333, label %328

342:
  %343 = phi ptr [ %332, %328 ], [ %318, %312 ]
  %344 = phi ptr [ %331, %328 ], [ null, %312 ]
  call void @Py_DecRef(ptr noundef %343) nobuiltin nounwind
  %345 = load ptr, ptr %319, align 8
  call void @Py_DecRef(ptr noundef %345) nobuiltin nounwind
  br label %346

346:
  %347 = phi ptr [ %344, %342 ], [ %309, %308 ]
  store ptr %347, ptr %3, align 8
  call void @Py_DecRef(ptr noundef %15) nobuiltin nounwind
  br label %355

348:
  store ptr null, ptr %3, align 8
  call void @Py_DecRef(ptr noundef %15) nobuiltin nounwind
  %349 = call ptr @PyErr_Occurred() nobuiltin nounwind
  %350 = icmp eq ptr %349, null
  br i1 %350, label %351, label %355

351:
  %352 = add nuw nsw i64 %14, 1
  %353 = call i64 @PyList_Size(ptr noundef %0) nobuiltin nounwind
  %354 = icmp slt i64 %352, %353
  br i1 %354, label %13, label %355

355:
  %356 = phi i1 [ true, %346 ], [ false, %4 ], [ false, %351 ], [ true, %348 ]
  ret i1 %356
}

declare void @Py_IncRef(ptr noundef) local_unnamed_addr

declare void @Py_DecRef(ptr noundef) local_unnamed_addr

declare ptr @PyErr_Occurred() local_unnamed_addr

declare ptr @PyObject_Vectorcall(ptr noundef, ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare i64 @PyList_Size(ptr noundef) local_unnamed_addr

declare ptr @PyList_GetItem(ptr noundef, i64 noundef) local_unnamed_addr

declare void @llvm.memcpy.p0.p0.i64(ptr noalias nocapture writeonly, ptr noalias nocapture readonly, i64, i1 immarg) mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)

declare i64 @PyLong_AsLongLongAndOverflow(ptr noundef, ptr noundef) local_unnamed_addr

declare i64 @PyTuple_Size(ptr noundef) local_unnamed_addr

declare ptr @PyDict_GetItemWithError(ptr noundef, ptr noundef) local_unnamed_addr

declare i32 @PyErr_ExceptionMatches(ptr noundef) local_unnamed_addr

declare void @PyErr_Clear() local_unnamed_addr

declare void @llvm.memset.p0.i64(ptr nocapture writeonly, i8, i64, i1 immarg) mustprogress nocallback nofree nounwind willreturn memory(argmem: write)

declare ptr @PyEval_SaveThread() local_unnamed_addr

declare void @PyEval_RestoreThread(ptr noundef) local_unnamed_addr

declare ptr @looptree_give(ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr

declare ptr @PyBytes_FromStringAndSize(ptr noundef, i64 noundef) local_unnamed_addr

declare ptr @PyTuple_New(i64 noundef) local_unnamed_addr

declare i32 @PyTuple_SetItem(ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare ptr @PyFunction_GetKwDefaults(ptr noundef) local_unnamed_addr

declare ptr @PyFunction_GetDefaults(ptr noundef) local_unnamed_addr

declare i64 @llvm.smax.i64(i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)
