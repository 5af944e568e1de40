; Exports: looptree_give_plain looptree_give
; Made from results.c by tools/generate_runtime.py.

%looptree.results.union.Slot = type { i64 }
%looptree.results.struct.Give = type { i64, i64, i64, ptr, %looptree.results.union.anon }
%looptree.results.union.anon = type { %looptree.results.struct.anon.11 }
%looptree.results.struct.anon.11 = type { i64, i64, i64, i64, i64 }
%looptree.results.struct.anon = type { ptr, ptr }
%looptree.results.struct.Take = type { i64, i64, i64, ptr, %looptree.results.union.anon.12 }
%looptree.results.union.anon.12 = type { %looptree.results.struct.anon.13 }
%looptree.results.struct.anon.13 = type { i64, i64, i64, i64, i64 }
%looptree.results.struct.Giver = type { ptr, ptr, ptr, ptr, i64, [64 x %looptree.results.struct.anon] }

define ptr @looptree_give_plain(ptr noundef %0, ptr nocapture noundef readonly %1) local_unnamed_addr nounwind {
  %3 = tail call fastcc ptr @looptree.results.give(ptr noundef null, ptr noundef %0, ptr noundef %1) nobuiltin
  ret ptr %3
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
  switch i64 %11, label %390 [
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
    i64 7, label %313
    i64 8, label %350
    i64 9, label %380
  ]

12:
  %13 = getelementptr inbounds i8, ptr %9, i64 24
  %14 = load ptr, ptr %13, align 8
  tail call void @Py_IncRef(ptr noundef %14) nobuiltin nounwind
  br label %390

15:
  %16 = load i64, ptr %10, align 8
  %17 = tail call ptr @PyLong_FromLongLong(i64 noundef %16) nobuiltin nounwind
  br label %390

18:
  %19 = load i64, ptr %10, align 8
  %20 = tail call ptr @PyLong_FromUnsignedLongLong(i64 noundef %19) nobuiltin nounwind
  br label %390

21:
  %22 = load i64, ptr %10, align 8
  %23 = getelementptr inbounds i8, ptr %9, i64 72
  %24 = getelementptr inbounds i8, ptr %10, i64 8
  %25 = icmp eq i64 %22, 0
  br i1 %25, label %26, label %29

26:
  %27 = phi ptr [ %385, %384 ], [ %23, %21 ], [ %38, %29 ]
  %28 = phi ptr [ %386, %384 ], [ %24, %21 ], [ %35, %29 ]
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
  br label %390

45:
  %46 = load double, ptr %10, align 8
  %47 = tail call ptr @PyFloat_FromDouble(double noundef %46) nobuiltin nounwind
  br label %390

48:
  %49 = load double, ptr %10, align 8
  %50 = getelementptr inbounds i8, ptr %10, i64 8
  %51 = load double, ptr %50, align 8
  %52 = tail call ptr @PyComplex_FromDoubles(double noundef %49, double noundef %51) nobuiltin nounwind
  br label %390

53:
  %54 = load i64, ptr %10, align 8
  %55 = and i64 %54, 1
  %56 = icmp eq i64 %55, 0
  %57 = select i1 %56, i64 32, i64 24
  %58 = getelementptr inbounds i8, ptr %9, i64 %57
  %59 = load ptr, ptr %58, align 8
  tail call void @Py_IncRef(ptr noundef %59) nobuiltin nounwind
  br label %390

60:
  %61 = getelementptr inbounds i8, ptr %9, i64 24
  %62 = load ptr, ptr %61, align 8
  %63 = tail call ptr @_PyObject_New(ptr noundef %62) nobuiltin nounwind
  %64 = icmp eq ptr %63, null
  br i1 %64, label %390, label %65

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
  br label %390

76:
  %77 = icmp sgt i64 %67, 0
  br i1 %77, label %78, label %390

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
  br i1 %89, label %81, label %390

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
  %143 = getelementptr inbounds i8, ptr %0, i64 24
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
  %152 = getelementptr inbounds i8, ptr %0, i64 32
  %153 = load i64, ptr %152, align 8
  %154 = icmp sgt i64 %153, 0
  br i1 %154, label %155, label %171

155:
  %156 = getelementptr inbounds i8, ptr %0, i64 40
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
  br i1 %168, label %169, label %291

169:
  %170 = icmp slt i64 %153, 64
  br i1 %170, label %171, label %311

171:
  %172 = tail call ptr @PyCapsule_New(ptr noundef nonnull %146, ptr noundef null, ptr noundef null) nobuiltin nounwind
  %173 = icmp eq ptr %172, null
  br i1 %173, label %311, label %174

174:
  %175 = getelementptr inbounds i8, ptr %0, i64 40
  %176 = load i64, ptr %152, align 8
  %177 = add nsw i64 %176, 1
  store i64 %177, ptr %152, align 8
  %178 = getelementptr inbounds [64 x %looptree.results.struct.anon], ptr %175, i64 0, i64 %176
  store ptr %146, ptr %178, align 8
  %179 = getelementptr inbounds i8, ptr %178, i64 8
  store ptr %172, ptr %179, align 8
  br label %291

180:
  %181 = load ptr, ptr %0, align 8
  %182 = getelementptr inbounds i8, ptr %181, i64 120
  %183 = load i64, ptr %182, align 8
  %184 = icmp sgt i64 %183, 0
  br i1 %184, label %185, label %190

185:
  %186 = getelementptr inbounds i8, ptr %181, i64 112
  %187 = getelementptr inbounds i8, ptr %0, i64 8
  %188 = load ptr, ptr %187, align 8
  %189 = load ptr, ptr %186, align 8
  br label %195

190:
  %191 = phi ptr [ null, %180 ], [ %210, %209 ]
  %192 = getelementptr inbounds i8, ptr %0, i64 16
  %193 = load ptr, ptr %192, align 8
  %194 = icmp eq ptr %193, null
  br i1 %194, label %241, label %213

195:
  %196 = phi ptr [ null, %185 ], [ %210, %209 ]
  %197 = phi i64 [ 0, %185 ], [ %211, %209 ]
  %198 = getelementptr inbounds ptr, ptr %188, i64 %197
  %199 = load ptr, ptr %198, align 8
  %200 = getelementptr inbounds %looptree.results.struct.Take, ptr %189, i64 %197
  %201 = load i64, ptr %200, align 8
  %202 = icmp eq i64 %201, 0
  br i1 %202, label %203, label %209

203:
  %204 = getelementptr inbounds i8, ptr %199, i64 16
  %205 = load ptr, ptr %204, align 8
  %206 = icmp eq ptr %205, %111
  br i1 %206, label %207, label %209

207:
  %208 = icmp eq ptr %196, null
  br i1 %208, label %209, label %311

209:
  %210 = phi ptr [ %196, %195 ], [ %196, %203 ], [ %199, %207 ]
  %211 = add nuw nsw i64 %197, 1
  %212 = icmp eq i64 %211, %183
  br i1 %212, label %190, label %195

213:
  %214 = phi ptr [ %239, %236 ], [ %193, %190 ]
  %215 = phi i64 [ %238, %236 ], [ 0, %190 ]
  %216 = phi ptr [ %237, %236 ], [ %191, %190 ]
  %217 = tail call i64 @PyList_Size(ptr noundef nonnull %214) nobuiltin nounwind
  %218 = icmp slt i64 %215, %217
  br i1 %218, label %219, label %241

219:
  %220 = load ptr, ptr %192, align 8
  %221 = tail call ptr @PyList_GetItem(ptr noundef %220, i64 noundef %215) nobuiltin nounwind
  %222 = getelementptr inbounds i8, ptr %221, i64 8
  %223 = load ptr, ptr %222, align 8
  %224 = load ptr, ptr %0, align 8
  %225 = getelementptr inbounds i8, ptr %224, i64 56
  %226 = load ptr, ptr %225, align 8
  %227 = icmp eq ptr %223, %226
  br i1 %227, label %228, label %236

228:
  %229 = getelementptr inbounds i8, ptr %221, i64 16
  %230 = load ptr, ptr %229, align 8
  %231 = icmp ne ptr %230, %111
  %232 = icmp eq ptr %221, %216
  %233 = select i1 %231, i1 true, i1 %232
  br i1 %233, label %236, label %234

234:
  %235 = icmp eq ptr %216, null
  br i1 %235, label %236, label %311

236:
  %237 = phi ptr [ %216, %219 ], [ %216, %228 ], [ %221, %234 ]
  %238 = add nuw nsw i64 %215, 1
  %239 = load ptr, ptr %192, align 8
  %240 = icmp eq ptr %239, null
  br i1 %240, label %241, label %213

241:
  %242 = phi ptr [ %191, %190 ], [ %216, %213 ], [ %237, %236 ]
  %243 = icmp eq ptr %242, null
  br i1 %243, label %311, label %244

244:
  %245 = getelementptr inbounds i8, ptr %242, i64 64
  %246 = load i32, ptr %245, align 8
  %247 = and i32 %246, 1024
  %248 = icmp ne i32 %247, 0
  %249 = select i1 %142, i1 %248, i1 false
  %250 = getelementptr inbounds i8, ptr %242, i64 16
  %251 = load ptr, ptr %250, align 8
  %252 = icmp eq ptr %115, %251
  %253 = icmp eq i32 %247, 0
  %254 = xor i1 %253, %249
  %255 = select i1 %252, i1 %254, i1 false
  br i1 %255, label %256, label %291

256:
  %257 = getelementptr inbounds i8, ptr %242, i64 24
  %258 = load i32, ptr %257, align 8
  %259 = sext i32 %258 to i64
  %260 = icmp eq i64 %92, %259
  br i1 %260, label %261, label %291

261:
  %262 = getelementptr inbounds i8, ptr %242, i64 40
  %263 = icmp slt i64 %92, 1
  br i1 %263, label %284, label %264

264:
  %265 = getelementptr inbounds i8, ptr %242, i64 32
  %266 = load ptr, ptr %265, align 8
  br label %270

267:
  %268 = add nuw nsw i64 %271, 1
  %269 = icmp eq i64 %268, %92
  br i1 %269, label %284, label %270

270:
  %271 = phi i64 [ 0, %264 ], [ %268, %267 ]
  %272 = getelementptr inbounds i64, ptr %266, i64 %271
  %273 = load i64, ptr %272, align 8
  %274 = getelementptr inbounds i64, ptr %6, i64 %271
  %275 = load i64, ptr %274, align 8
  %276 = icmp eq i64 %273, %275
  br i1 %276, label %277, label %291

277:
  %278 = load ptr, ptr %262, align 8
  %279 = getelementptr inbounds i64, ptr %278, i64 %271
  %280 = load i64, ptr %279, align 8
  %281 = getelementptr inbounds i64, ptr %7, i64 %271
  %282 = load i64, ptr %281, align 8
  %283 = icmp eq i64 %280, %282
  br i1 %283, label %267, label %291

284:
  %285 = getelementptr inbounds i8, ptr %242, i64 56
  %286 = load ptr, ptr %285, align 8
  %287 = getelementptr inbounds i8, ptr %9, i64 24
  %288 = load ptr, ptr %287, align 8
  %289 = icmp eq ptr %286, %288
  br i1 %289, label %290, label %311

290:
  tail call void @Py_IncRef(ptr noundef nonnull %242) nobuiltin nounwind
  br label %311

291:
  %292 = phi ptr [ %167, %165 ], [ %172, %174 ], [ %242, %244 ], [ %242, %256 ], [ %242, %270 ], [ %242, %277 ]
  %293 = phi i1 [ %142, %165 ], [ %142, %174 ], [ %249, %244 ], [ %249, %256 ], [ %249, %270 ], [ %249, %277 ]
  %294 = load ptr, ptr %0, align 8
  %295 = getelementptr inbounds i8, ptr %294, i64 56
  %296 = select i1 %293, i32 1024, i32 0
  %297 = getelementptr inbounds i8, ptr %294, i64 64
  %298 = load ptr, ptr %297, align 8
  %299 = load ptr, ptr %295, align 8
  %300 = getelementptr inbounds i8, ptr %9, i64 24
  %301 = load ptr, ptr %300, align 8
  tail call void @Py_IncRef(ptr noundef %301) nobuiltin nounwind
  %302 = trunc i64 %92 to i32
  %303 = call ptr %298(ptr noundef %299, ptr noundef %301, i32 noundef %302, ptr noundef nonnull %6, ptr noundef nonnull %7, ptr noundef %115, i32 noundef %296, ptr noundef null) nobuiltin nounwind
  %304 = icmp eq ptr %303, null
  br i1 %304, label %311, label %305

305:
  %306 = getelementptr inbounds i8, ptr %294, i64 72
  %307 = load ptr, ptr %306, align 8
  call void @Py_IncRef(ptr noundef nonnull %292) nobuiltin nounwind
  %308 = call i32 %307(ptr noundef nonnull %303, ptr noundef nonnull %292) nobuiltin nounwind
  %309 = icmp eq i32 %308, 0
  br i1 %309, label %311, label %310

310:
  call void @Py_DecRef(ptr noundef nonnull %303) nobuiltin nounwind
  br label %311

311:
  %312 = phi ptr [ null, %310 ], [ %303, %305 ], [ null, %291 ], [ null, %171 ], [ null, %169 ], [ null, %284 ], [ %242, %290 ], [ null, %241 ], [ null, %234 ], [ null, %207 ]
  br label %390

313:
  %314 = getelementptr inbounds i8, ptr %9, i64 32
  %315 = load i64, ptr %314, align 8
  %316 = tail call ptr @PyTuple_New(i64 noundef %315) nobuiltin nounwind
  store ptr %316, ptr %5, align 8
  %317 = icmp eq ptr %316, null
  br i1 %317, label %348, label %318

318:
  %319 = load i64, ptr %314, align 8
  %320 = icmp sgt i64 %319, 0
  br i1 %320, label %321, label %341

321:
  %322 = getelementptr inbounds i8, ptr %9, i64 72
  br label %323

323:
  %324 = phi ptr [ %322, %321 ], [ %338, %330 ]
  %325 = phi i64 [ 0, %321 ], [ %332, %330 ]
  %326 = phi ptr [ %10, %321 ], [ %335, %330 ]
  %327 = tail call fastcc ptr @looptree.results.give(ptr noundef %0, ptr noundef nonnull %324, ptr noundef %326) nobuiltin
  %328 = icmp eq ptr %327, null
  br i1 %328, label %329, label %330

329:
  tail call void @Py_DecRef(ptr noundef nonnull %316) nobuiltin nounwind
  br label %348

330:
  %331 = tail call i32 @PyTuple_SetItem(ptr noundef nonnull %316, i64 noundef %325, ptr noundef nonnull %327) nobuiltin nounwind
  %332 = add nuw nsw i64 %325, 1
  %333 = getelementptr inbounds i8, ptr %324, i64 16
  %334 = load i64, ptr %333, align 8
  %335 = getelementptr inbounds %looptree.results.union.Slot, ptr %326, i64 %334
  %336 = getelementptr inbounds i8, ptr %324, i64 8
  %337 = load i64, ptr %336, align 8
  %338 = getelementptr inbounds %looptree.results.struct.Give, ptr %324, i64 %337
  %339 = load i64, ptr %314, align 8
  %340 = icmp slt i64 %332, %339
  br i1 %340, label %323, label %341

341:
  %342 = getelementptr inbounds i8, ptr %9, i64 24
  %343 = load ptr, ptr %342, align 8
  %344 = icmp eq ptr %343, null
  br i1 %344, label %348, label %345

345:
  %346 = call ptr @PyObject_Vectorcall(ptr noundef nonnull %343, ptr noundef nonnull %5, i64 noundef 1, ptr noundef null) nobuiltin nounwind
  %347 = load ptr, ptr %5, align 8
  call void @Py_DecRef(ptr noundef %347) nobuiltin nounwind
  br label %348

348:
  %349 = phi ptr [ %346, %345 ], [ null, %329 ], [ %316, %341 ], [ null, %313 ]
  br label %390

350:
  %351 = load ptr, ptr %10, align 8
  %352 = getelementptr inbounds i8, ptr %351, i64 32
  %353 = load i64, ptr %352, align 8
  %354 = tail call ptr @PyList_New(i64 noundef %353) nobuiltin nounwind
  %355 = icmp eq ptr %354, null
  br i1 %355, label %390, label %356

356:
  %357 = getelementptr inbounds i8, ptr %351, i64 24
  %358 = getelementptr inbounds i8, ptr %351, i64 16
  %359 = getelementptr inbounds i8, ptr %9, i64 72
  %360 = load i64, ptr %352, align 8
  %361 = icmp sgt i64 %360, 0
  br i1 %361, label %362, label %390

362:
  %363 = phi i64 [ %376, %374 ], [ 0, %356 ]
  %364 = load ptr, ptr %357, align 8
  %365 = load i64, ptr %358, align 8
  %366 = mul nsw i64 %365, %363
  %367 = getelementptr inbounds i8, ptr %364, i64 %366
  store i64 0, ptr %4, align 8
  %368 = icmp slt i64 %365, 8
  br i1 %368, label %369, label %370

369:
  call void @llvm.memcpy.p0.p0.i64(ptr nonnull align 8 %4, ptr align 8 %367, i64 %365, i1 false)
  br label %370

370:
  %371 = phi ptr [ %4, %369 ], [ %367, %362 ]
  %372 = call fastcc ptr @looptree.results.give(ptr noundef %0, ptr noundef nonnull %359, ptr noundef %371) nobuiltin
  %373 = icmp eq ptr %372, null
  br i1 %373, label %379, label %374

374:
  %375 = tail call i32 @PyList_SetItem(ptr noundef nonnull %354, i64 noundef %363, ptr noundef nonnull %372) nobuiltin nounwind
  %376 = add nuw nsw i64 %363, 1
  %377 = load i64, ptr %352, align 8
  %378 = icmp slt i64 %376, %377
  br i1 %378, label %362, label %390

379:
  tail call void @Py_DecRef(ptr noundef nonnull %354) nobuiltin nounwind
  br label %390

380:
  %381 = load i64, ptr %10, align 8
  %382 = and i64 %381, 1
  %383 = icmp eq i64 %382, 0
  br i1 %383, label %387, label %384

384:
  %385 = getelementptr inbounds i8, ptr %9, i64 72
  %386 = getelementptr inbounds i8, ptr %10, i64 8
  br label %26

387:
  %388 = getelementptr inbounds i8, ptr %9, i64 32
  %389 = load ptr, ptr %388, align 8
  tail call void @Py_IncRef(ptr noundef %389) nobuiltin nounwind
  br label %390

390:
  %391 = phi ptr [ %349, %348 ], [ %312, %311 ], [ %59, %53 ], [ %52, %48 ], [ %47, %45 ], [ %44, %41 ], [ %20, %18 ], [ %17, %15 ], [ %14, %12 ], [ %389, %387 ], [ null, %60 ], [ %63, %73 ], [ null, %379 ], [ %63, %76 ], [ null, %350 ], [ %354, %356 ], [ %63, %81 ], [ %354, %374 ], [ undef, %8 ]
  ret ptr %391
}

define ptr @looptree_give(ptr noundef %0, ptr nocapture noundef readonly %1, ptr noundef %2, ptr noundef %3) local_unnamed_addr nounwind {
  %5 = alloca %looptree.results.struct.Giver, align 8
  %6 = getelementptr inbounds i8, ptr %5, i64 16
  store ptr %3, ptr %6, align 8
  store ptr %0, ptr %5, align 8
  %7 = getelementptr inbounds i8, ptr %5, i64 8
  store ptr %2, ptr %7, align 8
  %8 = getelementptr inbounds i8, ptr %1, i64 24
  %9 = load ptr, ptr %8, align 8
  %10 = getelementptr inbounds i8, ptr %5, i64 24
  store ptr %9, ptr %10, align 8
  %11 = getelementptr inbounds i8, ptr %5, i64 32
  store i64 0, ptr %11, align 8
  %12 = getelementptr inbounds i8, ptr %0, i64 176
  %13 = load ptr, ptr %12, align 8
  %14 = getelementptr inbounds i8, ptr %1, i64 96
  %15 = getelementptr inbounds i8, ptr %0, i64 24
  %16 = load i64, ptr %15, align 8
  %17 = getelementptr inbounds %looptree.results.union.Slot, ptr %14, i64 %16
  %18 = call fastcc ptr @looptree.results.give(ptr noundef nonnull %5, ptr noundef %13, ptr noundef nonnull %17) nobuiltin
  %19 = load ptr, ptr %10, align 8
  %20 = icmp ne ptr %18, null
  %21 = icmp ne ptr %19, null
  %22 = select i1 %20, i1 %21, i1 false
  br i1 %22, label %23, label %25

23:
  %24 = getelementptr inbounds i8, ptr %5, i64 40
  br label %30

25:
  %26 = load i64, ptr %11, align 8
  %27 = icmp sgt i64 %26, 0
  br i1 %27, label %28, label %52

28:
  %29 = getelementptr inbounds i8, ptr %5, i64 40
  br label %53

30:
  %31 = phi ptr [ %19, %23 ], [ %32, %50 ]
  %32 = load ptr, ptr %31, align 64
  %33 = load i64, ptr %11, align 8
  %34 = icmp sgt i64 %33, 0
  br i1 %34, label %38, label %49

35:
  %36 = add nuw nsw i64 %39, 1
  %37 = icmp eq i64 %36, %33
  br i1 %37, label %49, label %38

38:
  %39 = phi i64 [ %36, %35 ], [ 0, %30 ]
  %40 = getelementptr inbounds [64 x %looptree.results.struct.anon], ptr %24, i64 0, i64 %39
  %41 = load ptr, ptr %40, align 8
  %42 = icmp eq ptr %41, %31
  br i1 %42, label %43, label %35

43:
  %44 = getelementptr inbounds i8, ptr %40, i64 8
  %45 = load ptr, ptr %44, align 8
  %46 = icmp eq ptr %45, null
  br i1 %46, label %49, label %47

47:
  %48 = call i32 @PyCapsule_SetDestructor(ptr noundef nonnull %45, ptr noundef nonnull @looptree.results.free_block) nobuiltin nounwind
  br label %50

49:
  call void @looptree_discard(ptr noundef nonnull %31) nobuiltin nounwind
  br label %50

50:
  %51 = icmp eq ptr %32, null
  br i1 %51, label %25, label %30

52:
  ret ptr %18

53:
  %54 = phi i64 [ 0, %28 ], [ %57, %53 ]
  %55 = getelementptr inbounds [64 x %looptree.results.struct.anon], ptr %29, i64 0, i64 %54, i32 1
  %56 = load ptr, ptr %55, align 8
  call void @Py_DecRef(ptr noundef %56) nobuiltin nounwind
  %57 = add nuw nsw i64 %54, 1
  %58 = load i64, ptr %11, align 8
  %59 = icmp slt i64 %57, %58
  br i1 %59, label %53, label %52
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

declare i64 @PyList_Size(ptr noundef) local_unnamed_addr

declare ptr @PyList_GetItem(ptr noundef, i64 noundef) local_unnamed_addr

declare ptr @PyTuple_New(i64 noundef) local_unnamed_addr

declare i32 @PyTuple_SetItem(ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare ptr @PyList_New(i64 noundef) local_unnamed_addr

declare i32 @PyList_SetItem(ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare ptr @PyCapsule_GetPointer(ptr noundef, ptr noundef) local_unnamed_addr
