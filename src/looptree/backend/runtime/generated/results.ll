; Exports: looptree_give
; Made from results.c by tools/generate_runtime.py.

%looptree.results.struct.Giver = type { ptr, ptr, ptr, i64, [64 x %looptree.results.struct.anon] }
%looptree.results.struct.anon = type { ptr, ptr }
%looptree.results.union.Slot = type { i64 }
%looptree.results.struct.Give = type { i64, i64, i64, ptr, %looptree.results.union.anon }
%looptree.results.union.anon = type { %looptree.results.struct.anon.6 }
%looptree.results.struct.anon.6 = type { i64, i64, i64, i64, i64 }
%looptree.results.struct.Take = type { i64, i64, i64, ptr, %looptree.results.union.anon.7 }
%looptree.results.union.anon.7 = type { %looptree.results.struct.anon.8 }
%looptree.results.struct.anon.8 = type { i64, i64, i64, i64, i64 }

define ptr @looptree_give(ptr noundef %0, ptr nocapture noundef readonly %1, ptr noundef %2) local_unnamed_addr nounwind {
  %4 = alloca %looptree.results.struct.Giver, align 8
  store ptr %0, ptr %4, align 8
  %5 = getelementptr inbounds i8, ptr %4, i64 8
  store ptr %2, ptr %5, align 8
  %6 = getelementptr inbounds i8, ptr %1, i64 24
  %7 = load ptr, ptr %6, align 8
  %8 = getelementptr inbounds i8, ptr %4, i64 16
  store ptr %7, ptr %8, align 8
  %9 = getelementptr inbounds i8, ptr %4, i64 24
  store i64 0, ptr %9, align 8
  %10 = getelementptr inbounds i8, ptr %0, i64 152
  %11 = load ptr, ptr %10, align 8
  %12 = getelementptr inbounds i8, ptr %1, i64 96
  %13 = getelementptr inbounds i8, ptr %0, i64 24
  %14 = load i64, ptr %13, align 8
  %15 = getelementptr inbounds %looptree.results.union.Slot, ptr %12, i64 %14
  %16 = call fastcc ptr @looptree.results.give(ptr noundef nonnull %4, ptr noundef %11, ptr noundef nonnull %15) nobuiltin
  %17 = load ptr, ptr %8, align 8
  %18 = icmp ne ptr %16, null
  %19 = icmp ne ptr %17, null
  %20 = select i1 %18, i1 %19, i1 false
  br i1 %20, label %21, label %23

21:
  %22 = getelementptr inbounds i8, ptr %4, i64 32
  br label %28

23:
  %24 = load i64, ptr %9, align 8
  %25 = icmp sgt i64 %24, 0
  br i1 %25, label %26, label %50

26:
  %27 = getelementptr inbounds i8, ptr %4, i64 32
  br label %51

28:
  %29 = phi ptr [ %17, %21 ], [ %30, %48 ]
  %30 = load ptr, ptr %29, align 64
  %31 = load i64, ptr %9, align 8
  %32 = icmp sgt i64 %31, 0
  br i1 %32, label %36, label %47

33:
  %34 = add nuw nsw i64 %37, 1
  %35 = icmp eq i64 %34, %31
  br i1 %35, label %47, label %36

36:
  %37 = phi i64 [ %34, %33 ], [ 0, %28 ]
  %38 = getelementptr inbounds [64 x %looptree.results.struct.anon], ptr %22, i64 0, i64 %37
  %39 = load ptr, ptr %38, align 8
  %40 = icmp eq ptr %39, %29
  br i1 %40, label %41, label %33

41:
  %42 = getelementptr inbounds i8, ptr %38, i64 8
  %43 = load ptr, ptr %42, align 8
  %44 = icmp eq ptr %43, null
  br i1 %44, label %47, label %45

45:
  %46 = call i32 @PyCapsule_SetDestructor(ptr noundef nonnull %43, ptr noundef nonnull @looptree.results.free_block) nobuiltin nounwind
  br label %48

47:
  call void @looptree_discard(ptr noundef nonnull %29) nobuiltin nounwind
  br label %48

48:
  %49 = icmp eq ptr %30, null
  br i1 %49, label %23, label %28

50:
  ret ptr %16

51:
  %52 = phi i64 [ 0, %26 ], [ %55, %51 ]
  %53 = getelementptr inbounds [64 x %looptree.results.struct.anon], ptr %27, i64 0, i64 %52, i32 1
  %54 = load ptr, ptr %53, align 8
  call void @Py_DecRef(ptr noundef %54) nobuiltin nounwind
  %55 = add nuw nsw i64 %52, 1
  %56 = load i64, ptr %9, align 8
  %57 = icmp slt i64 %55, %56
  br i1 %57, label %51, label %50
}

define internal fastcc ptr @looptree.results.give(ptr noundef %0, ptr noundef %1, ptr nocapture noundef readonly %2) unnamed_addr nounwind {
  %4 = alloca %looptree.results.union.Slot, align 8
  %5 = alloca ptr, align 8
  %6 = alloca [30 x i64], align 16
  %7 = alloca [30 x i64], align 16
  br label %8

8:
  %9 = phi ptr [ %1, %3 ], [ %27, %26 ]
  %10 = phi ptr [ %2, %3 ], [ %28, %26 ]
  %11 = load i64, ptr %9, align 8
  switch i64 %11, label %356 [
    i64 0, label %12
    i64 1, label %15
    i64 10, label %18
    i64 11, label %21
    i64 12, label %41
    i64 2, label %45
    i64 3, label %48
    i64 4, label %53
    i64 5, label %60
    i64 6, label %90
    i64 7, label %279
    i64 8, label %316
    i64 9, label %346
  ]

12:
  %13 = getelementptr inbounds i8, ptr %9, i64 24
  %14 = load ptr, ptr %13, align 8
  tail call void @Py_IncRef(ptr noundef %14) nobuiltin nounwind
  br label %356

15:
  %16 = load i64, ptr %10, align 8
  %17 = tail call ptr @PyLong_FromLongLong(i64 noundef %16) nobuiltin nounwind
  br label %356

18:
  %19 = load i64, ptr %10, align 8
  %20 = tail call ptr @PyLong_FromUnsignedLongLong(i64 noundef %19) nobuiltin nounwind
  br label %356

21:
  %22 = load i64, ptr %10, align 8
  %23 = getelementptr inbounds i8, ptr %9, i64 72
  %24 = getelementptr inbounds i8, ptr %10, i64 8
  %25 = icmp eq i64 %22, 0
  br i1 %25, label %26, label %29

26:
  %27 = phi ptr [ %351, %350 ], [ %23, %21 ], [ %38, %29 ]
  %28 = phi ptr [ %352, %350 ], [ %24, %21 ], [ %35, %29 ]
  br label %8

29:
  %30 = phi i64 [ %39, %29 ], [ %22, %21 ]
  %31 = phi ptr [ %35, %29 ], [ %24, %21 ]
  %32 = phi ptr [ %38, %29 ], [ %23, %21 ]
  %33 = getelementptr inbounds i8, ptr %32, i64 16
  %34 = load i64, ptr %33, align 8
  %35 = getelementptr inbounds %looptree.results.union.Slot, ptr %31, i64 %34
  %36 = getelementptr inbounds i8, ptr %32, i64 8
  %37 = load i64, ptr %36, align 8
  %38 = getelementptr inbounds %looptree.results.struct.Give, ptr %32, i64 %37
  %39 = add nsw i64 %30, -1
  %40 = icmp eq i64 %39, 0
  br i1 %40, label %26, label %29

41:
  %42 = getelementptr inbounds i8, ptr %9, i64 24
  %43 = load ptr, ptr %42, align 8
  %44 = tail call ptr @PyObject_Vectorcall(ptr noundef %43, ptr noundef null, i64 noundef 0, ptr noundef null) nobuiltin nounwind
  br label %356

45:
  %46 = load double, ptr %10, align 8
  %47 = tail call ptr @PyFloat_FromDouble(double noundef %46) nobuiltin nounwind
  br label %356

48:
  %49 = load double, ptr %10, align 8
  %50 = getelementptr inbounds i8, ptr %10, i64 8
  %51 = load double, ptr %50, align 8
  %52 = tail call ptr @PyComplex_FromDoubles(double noundef %49, double noundef %51) nobuiltin nounwind
  br label %356

53:
  %54 = load i64, ptr %10, align 8
  %55 = and i64 %54, 1
  %56 = icmp eq i64 %55, 0
  %57 = select i1 %56, i64 32, i64 24
  %58 = getelementptr inbounds i8, ptr %9, i64 %57
  %59 = load ptr, ptr %58, align 8
  tail call void @Py_IncRef(ptr noundef %59) nobuiltin nounwind
  br label %356

60:
  %61 = getelementptr inbounds i8, ptr %9, i64 24
  %62 = load ptr, ptr %61, align 8
  %63 = tail call ptr @_PyObject_New(ptr noundef %62) nobuiltin nounwind
  %64 = icmp eq ptr %63, null
  br i1 %64, label %356, label %65

65:
  %66 = getelementptr inbounds i8, ptr %9, i64 32
  %67 = load i64, ptr %66, align 8
  %68 = icmp eq i64 %67, 1
  br i1 %68, label %69, label %76

69:
  %70 = getelementptr inbounds i8, ptr %9, i64 40
  %71 = load i64, ptr %70, align 8
  %72 = icmp eq i64 %71, 8
  br i1 %72, label %73, label %78

73:
  %74 = getelementptr inbounds i8, ptr %63, i64 16
  %75 = load i64, ptr %10, align 8
  store i64 %75, ptr %74, align 8
  br label %356

76:
  %77 = icmp sgt i64 %67, 0
  br i1 %77, label %78, label %356

78:
  %79 = getelementptr inbounds i8, ptr %9, i64 40
  %80 = getelementptr inbounds i8, ptr %63, i64 16
  br label %81

81:
  %82 = phi i64 [ %87, %81 ], [ 0, %78 ]
  %83 = load i64, ptr %79, align 8
  %84 = mul nsw i64 %83, %82
  %85 = getelementptr inbounds i8, ptr %80, i64 %84
  %86 = getelementptr inbounds %looptree.results.union.Slot, ptr %10, i64 %82
  tail call void @llvm.memcpy.p0.p0.i64(ptr nonnull align 1 %85, ptr readonly align 8 %86, i64 %83, i1 false)
  %87 = add nuw nsw i64 %82, 1
  %88 = load i64, ptr %66, align 8
  %89 = icmp slt i64 %87, %88
  br i1 %89, label %81, label %356

90:
  %91 = getelementptr inbounds i8, ptr %9, i64 32
  %92 = load i64, ptr %91, align 8
  %93 = getelementptr inbounds i8, ptr %9, i64 56
  %94 = load i64, ptr %93, align 8
  %95 = getelementptr i8, ptr %10, i64 16
  %96 = icmp sgt i64 %92, 0
  br i1 %96, label %100, label %97

97:
  %98 = getelementptr inbounds i8, ptr %9, i64 40
  %99 = load i64, ptr %98, align 8
  br label %109

100:
  %101 = getelementptr inbounds i8, ptr %9, i64 48
  %102 = load i64, ptr %101, align 8
  %103 = icmp eq i64 %102, 0
  %104 = getelementptr %looptree.results.union.Slot, ptr %10, i64 %92
  %105 = getelementptr %looptree.results.union.Slot, ptr %104, i64 %94
  %106 = getelementptr i8, ptr %105, i64 16
  %107 = getelementptr inbounds i8, ptr %9, i64 40
  %108 = load i64, ptr %107, align 8
  br label %119

109:
  %110 = phi i64 [ %99, %97 ], [ %108, %119 ]
  %111 = load ptr, ptr %10, align 8
  %112 = getelementptr inbounds i8, ptr %10, i64 8
  %113 = load i64, ptr %112, align 8
  %114 = mul nsw i64 %113, %110
  %115 = getelementptr inbounds i8, ptr %111, i64 %114
  %116 = getelementptr inbounds i8, ptr %9, i64 64
  %117 = load i64, ptr %116, align 8
  %118 = icmp eq i64 %117, 2
  br i1 %118, label %133, label %140

119:
  %120 = phi i64 [ 0, %100 ], [ %131, %119 ]
  %121 = xor i64 %120, -1
  %122 = add nsw i64 %92, %121
  %123 = select i1 %103, i64 %120, i64 %122
  %124 = getelementptr %looptree.results.union.Slot, ptr %95, i64 %123
  %125 = load i64, ptr %124, align 8
  %126 = getelementptr inbounds [30 x i64], ptr %6, i64 0, i64 %120
  store i64 %125, ptr %126, align 8
  %127 = getelementptr %looptree.results.union.Slot, ptr %106, i64 %123
  %128 = load i64, ptr %127, align 8
  %129 = mul nsw i64 %128, %108
  %130 = getelementptr inbounds [30 x i64], ptr %7, i64 0, i64 %120
  store i64 %129, ptr %130, align 8
  %131 = add nuw nsw i64 %120, 1
  %132 = icmp eq i64 %131, %92
  br i1 %132, label %109, label %119

133:
  %134 = getelementptr inbounds i8, ptr %9, i64 16
  %135 = load i64, ptr %134, align 8
  %136 = getelementptr %looptree.results.union.Slot, ptr %10, i64 %135
  %137 = getelementptr i8, ptr %136, i64 -8
  %138 = load i64, ptr %137, align 8
  %139 = and i64 %138, 1
  br label %140

140:
  %141 = phi i64 [ %139, %133 ], [ %117, %109 ]
  %142 = icmp ne i64 %141, 0
  %143 = getelementptr inbounds i8, ptr %0, i64 16
  br label %144

144:
  %145 = phi ptr [ %143, %140 ], [ %146, %148 ]
  %146 = load ptr, ptr %145, align 8
  %147 = icmp eq ptr %146, null
  br i1 %147, label %180, label %148

148:
  %149 = getelementptr inbounds i8, ptr %146, i64 64
  %150 = icmp eq ptr %149, %111
  br i1 %150, label %151, label %144

151:
  %152 = getelementptr inbounds i8, ptr %0, i64 24
  %153 = load i64, ptr %152, align 8
  %154 = icmp sgt i64 %153, 0
  br i1 %154, label %155, label %171

155:
  %156 = getelementptr inbounds i8, ptr %0, i64 32
  br label %160

157:
  %158 = add nuw nsw i64 %161, 1
  %159 = icmp eq i64 %158, %153
  br i1 %159, label %169, label %160

160:
  %161 = phi i64 [ 0, %155 ], [ %158, %157 ]
  %162 = getelementptr inbounds [64 x %looptree.results.struct.anon], ptr %156, i64 0, i64 %161
  %163 = load ptr, ptr %162, align 8
  %164 = icmp eq ptr %163, %146
  br i1 %164, label %165, label %157

165:
  %166 = getelementptr inbounds i8, ptr %162, i64 8
  %167 = load ptr, ptr %166, align 8
  %168 = icmp eq ptr %167, null
  br i1 %168, label %169, label %257

169:
  %170 = icmp slt i64 %153, 64
  br i1 %170, label %171, label %277

171:
  %172 = tail call ptr @PyCapsule_New(ptr noundef nonnull %146, ptr noundef null, ptr noundef null) nobuiltin nounwind
  %173 = icmp eq ptr %172, null
  br i1 %173, label %277, label %174

174:
  %175 = getelementptr inbounds i8, ptr %0, i64 32
  %176 = load i64, ptr %152, align 8
  %177 = add nsw i64 %176, 1
  store i64 %177, ptr %152, align 8
  %178 = getelementptr inbounds [64 x %looptree.results.struct.anon], ptr %175, i64 0, i64 %176
  store ptr %146, ptr %178, align 8
  %179 = getelementptr inbounds i8, ptr %178, i64 8
  store ptr %172, ptr %179, align 8
  br label %257

180:
  %181 = load ptr, ptr %0, align 8
  %182 = getelementptr inbounds i8, ptr %181, i64 96
  %183 = load i64, ptr %182, align 8
  %184 = icmp sgt i64 %183, 0
  br i1 %184, label %185, label %277

185:
  %186 = getelementptr inbounds i8, ptr %181, i64 88
  %187 = getelementptr inbounds i8, ptr %0, i64 8
  %188 = load ptr, ptr %187, align 8
  %189 = load ptr, ptr %186, align 8
  br label %190

190:
  %191 = phi i64 [ 0, %185 ], [ %206, %204 ]
  %192 = phi ptr [ null, %185 ], [ %205, %204 ]
  %193 = getelementptr inbounds ptr, ptr %188, i64 %191
  %194 = load ptr, ptr %193, align 8
  %195 = getelementptr inbounds %looptree.results.struct.Take, ptr %189, i64 %191
  %196 = load i64, ptr %195, align 8
  %197 = icmp eq i64 %196, 0
  br i1 %197, label %198, label %204

198:
  %199 = getelementptr inbounds i8, ptr %194, i64 16
  %200 = load ptr, ptr %199, align 8
  %201 = icmp eq ptr %200, %111
  br i1 %201, label %202, label %204

202:
  %203 = icmp eq ptr %192, null
  br i1 %203, label %204, label %277

204:
  %205 = phi ptr [ %192, %190 ], [ %192, %198 ], [ %194, %202 ]
  %206 = add nuw nsw i64 %191, 1
  %207 = icmp eq i64 %206, %183
  br i1 %207, label %208, label %190

208:
  %209 = icmp eq ptr %205, null
  br i1 %209, label %277, label %210

210:
  %211 = getelementptr inbounds i8, ptr %205, i64 64
  %212 = load i32, ptr %211, align 8
  %213 = and i32 %212, 1024
  %214 = icmp ne i32 %213, 0
  %215 = select i1 %142, i1 %214, i1 false
  %216 = getelementptr inbounds i8, ptr %205, i64 16
  %217 = load ptr, ptr %216, align 8
  %218 = icmp eq ptr %115, %217
  %219 = icmp eq i32 %213, 0
  %220 = xor i1 %219, %215
  %221 = select i1 %218, i1 %220, i1 false
  br i1 %221, label %222, label %257

222:
  %223 = getelementptr inbounds i8, ptr %205, i64 24
  %224 = load i32, ptr %223, align 8
  %225 = sext i32 %224 to i64
  %226 = icmp eq i64 %92, %225
  br i1 %226, label %227, label %257

227:
  %228 = getelementptr inbounds i8, ptr %205, i64 40
  %229 = icmp slt i64 %92, 1
  br i1 %229, label %250, label %230

230:
  %231 = getelementptr inbounds i8, ptr %205, i64 32
  %232 = load ptr, ptr %231, align 8
  br label %236

233:
  %234 = add nuw nsw i64 %237, 1
  %235 = icmp eq i64 %234, %92
  br i1 %235, label %250, label %236

236:
  %237 = phi i64 [ 0, %230 ], [ %234, %233 ]
  %238 = getelementptr inbounds i64, ptr %232, i64 %237
  %239 = load i64, ptr %238, align 8
  %240 = getelementptr inbounds i64, ptr %6, i64 %237
  %241 = load i64, ptr %240, align 8
  %242 = icmp eq i64 %239, %241
  br i1 %242, label %243, label %257

243:
  %244 = load ptr, ptr %228, align 8
  %245 = getelementptr inbounds i64, ptr %244, i64 %237
  %246 = load i64, ptr %245, align 8
  %247 = getelementptr inbounds i64, ptr %7, i64 %237
  %248 = load i64, ptr %247, align 8
  %249 = icmp eq i64 %246, %248
  br i1 %249, label %233, label %257

250:
  %251 = getelementptr inbounds i8, ptr %205, i64 56
  %252 = load ptr, ptr %251, align 8
  %253 = getelementptr inbounds i8, ptr %9, i64 24
  %254 = load ptr, ptr %253, align 8
  %255 = icmp eq ptr %252, %254
  br i1 %255, label %256, label %277

256:
  tail call void @Py_IncRef(ptr noundef nonnull %205) nobuiltin nounwind
  br label %277

257:
  %258 = phi ptr [ %167, %165 ], [ %172, %174 ], [ %205, %210 ], [ %205, %222 ], [ %205, %236 ], [ %205, %243 ]
  %259 = phi i1 [ %142, %165 ], [ %142, %174 ], [ %215, %210 ], [ %215, %222 ], [ %215, %236 ], [ %215, %243 ]
  %260 = load ptr, ptr %0, align 8
  %261 = getelementptr inbounds i8, ptr %260, i64 56
  %262 = select i1 %259, i32 1024, i32 0
  %263 = getelementptr inbounds i8, ptr %260, i64 64
  %264 = load ptr, ptr %263, align 8
  %265 = load ptr, ptr %261, align 8
  %266 = getelementptr inbounds i8, ptr %9, i64 24
  %267 = load ptr, ptr %266, align 8
  tail call void @Py_IncRef(ptr noundef %267) nobuiltin nounwind
  %268 = trunc i64 %92 to i32
  %269 = call ptr %264(ptr noundef %265, ptr noundef %267, i32 noundef %268, ptr noundef nonnull %6, ptr noundef nonnull %7, ptr noundef %115, i32 noundef %262, ptr noundef null) nobuiltin nounwind
  %270 = icmp eq ptr %269, null
  br i1 %270, label %277, label %271

271:
  %272 = getelementptr inbounds i8, ptr %260, i64 72
  %273 = load ptr, ptr %272, align 8
  call void @Py_IncRef(ptr noundef nonnull %258) nobuiltin nounwind
  %274 = call i32 %273(ptr noundef nonnull %269, ptr noundef nonnull %258) nobuiltin nounwind
  %275 = icmp eq i32 %274, 0
  br i1 %275, label %277, label %276

276:
  call void @Py_DecRef(ptr noundef nonnull %269) nobuiltin nounwind
  br label %277

277:
  %278 = phi ptr [ null, %276 ], [ %269, %271 ], [ null, %257 ], [ null, %171 ], [ null, %169 ], [ null, %250 ], [ %205, %256 ], [ null, %208 ], [ null, %180 ], [ null, %202 ]
  br label %356

279:
  %280 = getelementptr inbounds i8, ptr %9, i64 32
  %281 = load i64, ptr %280, align 8
  %282 = tail call ptr @PyTuple_New(i64 noundef %281) nobuiltin nounwind
  store ptr %282, ptr %5, align 8
  %283 = icmp eq ptr %282, null
  br i1 %283, label %314, label %284

284:
  %285 = load i64, ptr %280, align 8
  %286 = icmp sgt i64 %285, 0
  br i1 %286, label %287, label %307

287:
  %288 = getelementptr inbounds i8, ptr %9, i64 72
  br label %289

289:
  %290 = phi ptr [ %288, %287 ], [ %304, %296 ]
  %291 = phi i64 [ 0, %287 ], [ %298, %296 ]
  %292 = phi ptr [ %10, %287 ], [ %301, %296 ]
  %293 = tail call fastcc ptr @looptree.results.give(ptr noundef %0, ptr noundef nonnull %290, ptr noundef %292) nobuiltin
  %294 = icmp eq ptr %293, null
  br i1 %294, label %295, label %296

295:
  tail call void @Py_DecRef(ptr noundef nonnull %282) nobuiltin nounwind
  br label %314

296:
  %297 = tail call i32 @PyTuple_SetItem(ptr noundef nonnull %282, i64 noundef %291, ptr noundef nonnull %293) nobuiltin nounwind
  %298 = add nuw nsw i64 %291, 1
  %299 = getelementptr inbounds i8, ptr %290, i64 16
  %300 = load i64, ptr %299, align 8
  %301 = getelementptr inbounds %looptree.results.union.Slot, ptr %292, i64 %300
  %302 = getelementptr inbounds i8, ptr %290, i64 8
  %303 = load i64, ptr %302, align 8
  %304 = getelementptr inbounds %looptree.results.struct.Give, ptr %290, i64 %303
  %305 = load i64, ptr %280, align 8
  %306 = icmp slt i64 %298, %305
  br i1 %306, label %289, label %307

307:
  %308 = getelementptr inbounds i8, ptr %9, i64 24
  %309 = load ptr, ptr %308, align 8
  %310 = icmp eq ptr %309, null
  br i1 %310, label %314, label %311

311:
  %312 = call ptr @PyObject_Vectorcall(ptr noundef nonnull %309, ptr noundef nonnull %5, i64 noundef 1, ptr noundef null) nobuiltin nounwind
  %313 = load ptr, ptr %5, align 8
  call void @Py_DecRef(ptr noundef %313) nobuiltin nounwind
  br label %314

314:
  %315 = phi ptr [ %312, %311 ], [ null, %295 ], [ %282, %307 ], [ null, %279 ]
  br label %356

316:
  %317 = load ptr, ptr %10, align 8
  %318 = getelementptr inbounds i8, ptr %317, i64 32
  %319 = load i64, ptr %318, align 8
  %320 = tail call ptr @PyList_New(i64 noundef %319) nobuiltin nounwind
  %321 = icmp eq ptr %320, null
  br i1 %321, label %356, label %322

322:
  %323 = getelementptr inbounds i8, ptr %317, i64 24
  %324 = getelementptr inbounds i8, ptr %317, i64 16
  %325 = getelementptr inbounds i8, ptr %9, i64 72
  %326 = load i64, ptr %318, align 8
  %327 = icmp sgt i64 %326, 0
  br i1 %327, label %328, label %356

328:
  %329 = phi i64 [ %342, %340 ], [ 0, %322 ]
  %330 = load ptr, ptr %323, align 8
  %331 = load i64, ptr %324, align 8
  %332 = mul nsw i64 %331, %329
  %333 = getelementptr inbounds i8, ptr %330, i64 %332
  store i64 0, ptr %4, align 8
  %334 = icmp slt i64 %331, 8
  br i1 %334, label %335, label %336

335:
  call void @llvm.memcpy.p0.p0.i64(ptr nonnull align 8 %4, ptr align 8 %333, i64 %331, i1 false)
  br label %336

336:
  %337 = phi ptr [ %4, %335 ], [ %333, %328 ]
  %338 = call fastcc ptr @looptree.results.give(ptr noundef %0, ptr noundef nonnull %325, ptr noundef %337) nobuiltin
  %339 = icmp eq ptr %338, null
  br i1 %339, label %345, label %340

340:
  %341 = tail call i32 @PyList_SetItem(ptr noundef nonnull %320, i64 noundef %329, ptr noundef nonnull %338) nobuiltin nounwind
  %342 = add nuw nsw i64 %329, 1
  %343 = load i64, ptr %318, align 8
  %344 = icmp slt i64 %342, %343
  br i1 %344, label %328, label %356

345:
  tail call void @Py_DecRef(ptr noundef nonnull %320) nobuiltin nounwind
  br label %356

346:
  %347 = load i64, ptr %10, align 8
  %348 = and i64 %347, 1
  %349 = icmp eq i64 %348, 0
  br i1 %349, label %353, label %350

350:
  %351 = getelementptr inbounds i8, ptr %9, i64 72
  %352 = getelementptr inbounds i8, ptr %10, i64 8
  br label %26

353:
  %354 = getelementptr inbounds i8, ptr %9, i64 32
  %355 = load ptr, ptr %354, align 8
  tail call void @Py_IncRef(ptr noundef %355) nobuiltin nounwind
  br label %356

356:
  %357 = phi ptr [ %315, %314 ], [ %278, %277 ], [ %59, %53 ], [ %52, %48 ], [ %47, %45 ], [ %44, %41 ], [ %20, %18 ], [ %17, %15 ], [ %14, %12 ], [ %355, %353 ], [ null, %60 ], [ %63, %73 ], [ null, %345 ], [ %63, %76 ], [ null, %316 ], [ %320, %322 ], [ %63, %81 ], [ %320, %340 ], [ undef, %8 ]
  ret ptr %357
}

declare i32 @PyCapsule_SetDestructor(ptr noundef, ptr noundef) local_unnamed_addr

define internal void @looptree.results.free_block(ptr noundef %0) nounwind {
  %2 = tail call ptr @PyCapsule_GetPointer(ptr noundef %0, ptr noundef null) nobuiltin nounwind
  tail call void @looptree_discard(ptr noundef %2) nobuiltin nounwind
  ret void
}

declare void @looptree_discard(ptr noundef) local_unnamed_addr

declare void @Py_DecRef(ptr noundef) local_unnamed_addr

declare ptr @PyLong_FromLongLong(i64 noundef) local_unnamed_addr

declare ptr @PyLong_FromUnsignedLongLong(i64 noundef) local_unnamed_addr

declare ptr @PyObject_Vectorcall(ptr noundef, ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare ptr @PyFloat_FromDouble(double noundef) local_unnamed_addr

declare ptr @PyComplex_FromDoubles(double noundef, double noundef) local_unnamed_addr

declare void @Py_IncRef(ptr noundef) local_unnamed_addr

declare ptr @_PyObject_New(ptr noundef) local_unnamed_addr

declare void @llvm.memcpy.p0.p0.i64(ptr noalias nocapture writeonly, ptr noalias nocapture readonly, i64, i1 immarg) mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)

declare ptr @PyCapsule_New(ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr

declare ptr @PyTuple_New(i64 noundef) local_unnamed_addr

declare i32 @PyTuple_SetItem(ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare ptr @PyList_New(i64 noundef) local_unnamed_addr

declare i32 @PyList_SetItem(ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare ptr @PyCapsule_GetPointer(ptr noundef, ptr noundef) local_unnamed_addr
