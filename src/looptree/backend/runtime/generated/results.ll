; Exports: looptree_give
; Made from results.c by tools/generate_runtime.py.

%looptree.results.struct.Giver = type { ptr, ptr, ptr, i64, [64 x %looptree.results.struct.anon] }
%looptree.results.struct.anon = type { ptr, ptr }
%looptree.results.union.Slot = type { i64 }
%looptree.results.struct.Take = type { i64, i64, i64, ptr, %looptree.results.union.anon.7 }
%looptree.results.union.anon.7 = type { %looptree.results.struct.anon.8 }
%looptree.results.struct.anon.8 = type { i64, i64, i64, i64, i64 }
%looptree.results.struct.Give = type { i64, i64, i64, ptr, %looptree.results.union.anon }
%looptree.results.union.anon = type { %looptree.results.struct.anon.6 }
%looptree.results.struct.anon.6 = type { i64, i64, i64, i64, i64 }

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
  %10 = getelementptr inbounds i8, ptr %0, i64 144
  %11 = load ptr, ptr %10, align 8
  %12 = getelementptr inbounds i8, ptr %1, i64 88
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
  br i1 %25, label %26, label %52

26:
  %27 = getelementptr inbounds i8, ptr %4, i64 32
  br label %53

28:
  %29 = phi ptr [ %17, %21 ], [ %30, %50 ]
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
  br label %50

47:
  %48 = getelementptr inbounds i8, ptr %29, i64 16
  %49 = load ptr, ptr %48, align 16
  call void @free(ptr noundef %49) nobuiltin nounwind
  br label %50

50:
  %51 = icmp eq ptr %30, null
  br i1 %51, label %23, label %28

52:
  ret ptr %16

53:
  %54 = phi i64 [ 0, %26 ], [ %57, %53 ]
  %55 = getelementptr inbounds [64 x %looptree.results.struct.anon], ptr %27, i64 0, i64 %54, i32 1
  %56 = load ptr, ptr %55, align 8
  call void @Py_DecRef(ptr noundef %56) nobuiltin nounwind
  %57 = add nuw nsw i64 %54, 1
  %58 = load i64, ptr %9, align 8
  %59 = icmp slt i64 %57, %58
  br i1 %59, label %53, label %52
}

define internal fastcc ptr @looptree.results.give(ptr noundef %0, ptr noundef %1, ptr nocapture noundef readonly %2) unnamed_addr nounwind {
  %4 = alloca [32 x %looptree.results.union.Slot], align 16
  %5 = alloca ptr, align 8
  %6 = alloca [30 x i64], align 16
  %7 = alloca [30 x i64], align 16
  br label %8

8:
  %9 = phi ptr [ %1, %3 ], [ %338, %337 ]
  %10 = phi ptr [ %2, %3 ], [ %339, %337 ]
  %11 = load i64, ptr %9, align 8
  switch i64 %11, label %343 [
    i64 0, label %12
    i64 1, label %15
    i64 2, label %18
    i64 3, label %21
    i64 4, label %26
    i64 5, label %33
    i64 6, label %53
    i64 7, label %244
    i64 8, label %281
    i64 9, label %333
  ]

12:
  %13 = getelementptr inbounds i8, ptr %9, i64 24
  %14 = load ptr, ptr %13, align 8
  tail call void @Py_IncRef(ptr noundef %14) nobuiltin nounwind
  br label %343

15:
  %16 = load i64, ptr %10, align 8
  %17 = tail call ptr @PyLong_FromLongLong(i64 noundef %16) nobuiltin nounwind
  br label %343

18:
  %19 = load double, ptr %10, align 8
  %20 = tail call ptr @PyFloat_FromDouble(double noundef %19) nobuiltin nounwind
  br label %343

21:
  %22 = load double, ptr %10, align 8
  %23 = getelementptr inbounds i8, ptr %10, i64 8
  %24 = load double, ptr %23, align 8
  %25 = tail call ptr @PyComplex_FromDoubles(double noundef %22, double noundef %24) nobuiltin nounwind
  br label %343

26:
  %27 = load i64, ptr %10, align 8
  %28 = and i64 %27, 1
  %29 = icmp eq i64 %28, 0
  %30 = select i1 %29, i64 32, i64 24
  %31 = getelementptr inbounds i8, ptr %9, i64 %30
  %32 = load ptr, ptr %31, align 8
  tail call void @Py_IncRef(ptr noundef %32) nobuiltin nounwind
  br label %343

33:
  %34 = getelementptr inbounds i8, ptr %9, i64 24
  %35 = load ptr, ptr %34, align 8
  %36 = tail call ptr @PyType_GenericAlloc(ptr noundef %35, i64 noundef 0) nobuiltin nounwind
  %37 = getelementptr inbounds i8, ptr %9, i64 32
  %38 = icmp eq ptr %36, null
  br i1 %38, label %343, label %39

39:
  %40 = getelementptr inbounds i8, ptr %36, i64 16
  %41 = getelementptr inbounds i8, ptr %9, i64 40
  %42 = load i64, ptr %37, align 8
  %43 = icmp sgt i64 %42, 0
  br i1 %43, label %44, label %343

44:
  %45 = phi i64 [ %50, %44 ], [ 0, %39 ]
  %46 = load i64, ptr %41, align 8
  %47 = mul nsw i64 %46, %45
  %48 = getelementptr inbounds i8, ptr %40, i64 %47
  %49 = getelementptr inbounds %looptree.results.union.Slot, ptr %10, i64 %45
  tail call void @llvm.memcpy.p0.p0.i64(ptr nonnull align 1 %48, ptr readonly align 8 %49, i64 %46, i1 false)
  %50 = add nuw nsw i64 %45, 1
  %51 = load i64, ptr %37, align 8
  %52 = icmp slt i64 %50, %51
  br i1 %52, label %44, label %343

53:
  %54 = getelementptr inbounds i8, ptr %9, i64 32
  %55 = load i64, ptr %54, align 8
  %56 = getelementptr inbounds i8, ptr %9, i64 56
  %57 = load i64, ptr %56, align 8
  %58 = getelementptr i8, ptr %10, i64 16
  %59 = icmp sgt i64 %55, 0
  br i1 %59, label %63, label %60

60:
  %61 = getelementptr inbounds i8, ptr %9, i64 40
  %62 = load i64, ptr %61, align 8
  br label %72

63:
  %64 = getelementptr inbounds i8, ptr %9, i64 48
  %65 = load i64, ptr %64, align 8
  %66 = icmp eq i64 %65, 0
  %67 = getelementptr %looptree.results.union.Slot, ptr %10, i64 %55
  %68 = getelementptr %looptree.results.union.Slot, ptr %67, i64 %57
  %69 = getelementptr i8, ptr %68, i64 16
  %70 = getelementptr inbounds i8, ptr %9, i64 40
  %71 = load i64, ptr %70, align 8
  br label %82

72:
  %73 = phi i64 [ %62, %60 ], [ %71, %82 ]
  %74 = load ptr, ptr %10, align 8
  %75 = getelementptr inbounds i8, ptr %10, i64 8
  %76 = load i64, ptr %75, align 8
  %77 = mul nsw i64 %76, %73
  %78 = getelementptr inbounds i8, ptr %74, i64 %77
  %79 = getelementptr inbounds i8, ptr %9, i64 64
  %80 = load i64, ptr %79, align 8
  %81 = icmp eq i64 %80, 2
  br i1 %81, label %96, label %103

82:
  %83 = phi i64 [ 0, %63 ], [ %94, %82 ]
  %84 = xor i64 %83, -1
  %85 = add nsw i64 %55, %84
  %86 = select i1 %66, i64 %83, i64 %85
  %87 = getelementptr %looptree.results.union.Slot, ptr %58, i64 %86
  %88 = load i64, ptr %87, align 8
  %89 = getelementptr inbounds [30 x i64], ptr %6, i64 0, i64 %83
  store i64 %88, ptr %89, align 8
  %90 = getelementptr %looptree.results.union.Slot, ptr %69, i64 %86
  %91 = load i64, ptr %90, align 8
  %92 = mul nsw i64 %91, %71
  %93 = getelementptr inbounds [30 x i64], ptr %7, i64 0, i64 %83
  store i64 %92, ptr %93, align 8
  %94 = add nuw nsw i64 %83, 1
  %95 = icmp eq i64 %94, %55
  br i1 %95, label %72, label %82

96:
  %97 = getelementptr inbounds i8, ptr %9, i64 16
  %98 = load i64, ptr %97, align 8
  %99 = getelementptr %looptree.results.union.Slot, ptr %10, i64 %98
  %100 = getelementptr i8, ptr %99, i64 -8
  %101 = load i64, ptr %100, align 8
  %102 = and i64 %101, 1
  br label %103

103:
  %104 = phi i64 [ %102, %96 ], [ %80, %72 ]
  %105 = icmp ne i64 %104, 0
  %106 = getelementptr inbounds i8, ptr %0, i64 16
  br label %107

107:
  %108 = phi ptr [ %106, %103 ], [ %109, %111 ]
  %109 = load ptr, ptr %108, align 8
  %110 = icmp eq ptr %109, null
  br i1 %110, label %145, label %111

111:
  %112 = getelementptr inbounds i8, ptr %109, i64 64
  %113 = icmp eq ptr %112, %74
  br i1 %113, label %114, label %107

114:
  %115 = getelementptr inbounds i8, ptr %0, i64 24
  %116 = load i64, ptr %115, align 8
  %117 = icmp sgt i64 %116, 0
  br i1 %117, label %118, label %134

118:
  %119 = getelementptr inbounds i8, ptr %0, i64 32
  br label %123

120:
  %121 = add nuw nsw i64 %124, 1
  %122 = icmp eq i64 %121, %116
  br i1 %122, label %132, label %123

123:
  %124 = phi i64 [ 0, %118 ], [ %121, %120 ]
  %125 = getelementptr inbounds [64 x %looptree.results.struct.anon], ptr %119, i64 0, i64 %124
  %126 = load ptr, ptr %125, align 8
  %127 = icmp eq ptr %126, %109
  br i1 %127, label %128, label %120

128:
  %129 = getelementptr inbounds i8, ptr %125, i64 8
  %130 = load ptr, ptr %129, align 8
  %131 = icmp eq ptr %130, null
  br i1 %131, label %132, label %222

132:
  %133 = icmp slt i64 %116, 64
  br i1 %133, label %134, label %242

134:
  %135 = getelementptr inbounds i8, ptr %109, i64 16
  %136 = load ptr, ptr %135, align 16
  %137 = tail call ptr @PyCapsule_New(ptr noundef %136, ptr noundef null, ptr noundef null) nobuiltin nounwind
  %138 = icmp eq ptr %137, null
  br i1 %138, label %242, label %139

139:
  %140 = getelementptr inbounds i8, ptr %0, i64 32
  %141 = load i64, ptr %115, align 8
  %142 = add nsw i64 %141, 1
  store i64 %142, ptr %115, align 8
  %143 = getelementptr inbounds [64 x %looptree.results.struct.anon], ptr %140, i64 0, i64 %141
  store ptr %109, ptr %143, align 8
  %144 = getelementptr inbounds i8, ptr %143, i64 8
  store ptr %137, ptr %144, align 8
  br label %222

145:
  %146 = load ptr, ptr %0, align 8
  %147 = getelementptr inbounds i8, ptr %146, i64 88
  %148 = load i64, ptr %147, align 8
  %149 = icmp sgt i64 %148, 0
  br i1 %149, label %150, label %242

150:
  %151 = getelementptr inbounds i8, ptr %146, i64 80
  %152 = getelementptr inbounds i8, ptr %0, i64 8
  %153 = load ptr, ptr %152, align 8
  %154 = load ptr, ptr %151, align 8
  br label %155

155:
  %156 = phi i64 [ 0, %150 ], [ %171, %169 ]
  %157 = phi ptr [ null, %150 ], [ %170, %169 ]
  %158 = getelementptr inbounds ptr, ptr %153, i64 %156
  %159 = load ptr, ptr %158, align 8
  %160 = getelementptr inbounds %looptree.results.struct.Take, ptr %154, i64 %156
  %161 = load i64, ptr %160, align 8
  %162 = icmp eq i64 %161, 0
  br i1 %162, label %163, label %169

163:
  %164 = getelementptr inbounds i8, ptr %159, i64 16
  %165 = load ptr, ptr %164, align 8
  %166 = icmp eq ptr %165, %74
  br i1 %166, label %167, label %169

167:
  %168 = icmp eq ptr %157, null
  br i1 %168, label %169, label %242

169:
  %170 = phi ptr [ %157, %155 ], [ %157, %163 ], [ %159, %167 ]
  %171 = add nuw nsw i64 %156, 1
  %172 = icmp eq i64 %171, %148
  br i1 %172, label %173, label %155

173:
  %174 = icmp eq ptr %170, null
  br i1 %174, label %242, label %175

175:
  %176 = getelementptr inbounds i8, ptr %170, i64 64
  %177 = load i32, ptr %176, align 8
  %178 = and i32 %177, 1024
  %179 = icmp ne i32 %178, 0
  %180 = select i1 %105, i1 %179, i1 false
  %181 = getelementptr inbounds i8, ptr %170, i64 16
  %182 = load ptr, ptr %181, align 8
  %183 = icmp eq ptr %78, %182
  %184 = icmp eq i32 %178, 0
  %185 = xor i1 %184, %180
  %186 = select i1 %183, i1 %185, i1 false
  br i1 %186, label %187, label %222

187:
  %188 = getelementptr inbounds i8, ptr %170, i64 24
  %189 = load i32, ptr %188, align 8
  %190 = sext i32 %189 to i64
  %191 = icmp eq i64 %55, %190
  br i1 %191, label %192, label %222

192:
  %193 = getelementptr inbounds i8, ptr %170, i64 40
  %194 = icmp slt i64 %55, 1
  br i1 %194, label %215, label %195

195:
  %196 = getelementptr inbounds i8, ptr %170, i64 32
  %197 = load ptr, ptr %196, align 8
  br label %201

198:
  %199 = add nuw nsw i64 %202, 1
  %200 = icmp eq i64 %199, %55
  br i1 %200, label %215, label %201

201:
  %202 = phi i64 [ 0, %195 ], [ %199, %198 ]
  %203 = getelementptr inbounds i64, ptr %197, i64 %202
  %204 = load i64, ptr %203, align 8
  %205 = getelementptr inbounds i64, ptr %6, i64 %202
  %206 = load i64, ptr %205, align 8
  %207 = icmp eq i64 %204, %206
  br i1 %207, label %208, label %222

208:
  %209 = load ptr, ptr %193, align 8
  %210 = getelementptr inbounds i64, ptr %209, i64 %202
  %211 = load i64, ptr %210, align 8
  %212 = getelementptr inbounds i64, ptr %7, i64 %202
  %213 = load i64, ptr %212, align 8
  %214 = icmp eq i64 %211, %213
  br i1 %214, label %198, label %222

215:
  %216 = getelementptr inbounds i8, ptr %170, i64 56
  %217 = load ptr, ptr %216, align 8
  %218 = getelementptr inbounds i8, ptr %9, i64 24
  %219 = load ptr, ptr %218, align 8
  %220 = icmp eq ptr %217, %219
  br i1 %220, label %221, label %242

221:
  tail call void @Py_IncRef(ptr noundef nonnull %170) nobuiltin nounwind
  br label %242

222:
  %223 = phi ptr [ %130, %128 ], [ %137, %139 ], [ %170, %175 ], [ %170, %187 ], [ %170, %201 ], [ %170, %208 ]
  %224 = phi i1 [ %105, %128 ], [ %105, %139 ], [ %180, %175 ], [ %180, %187 ], [ %180, %201 ], [ %180, %208 ]
  %225 = load ptr, ptr %0, align 8
  %226 = getelementptr inbounds i8, ptr %225, i64 56
  %227 = select i1 %224, i32 1024, i32 0
  %228 = getelementptr inbounds i8, ptr %225, i64 64
  %229 = load ptr, ptr %228, align 8
  %230 = load ptr, ptr %226, align 8
  %231 = getelementptr inbounds i8, ptr %9, i64 24
  %232 = load ptr, ptr %231, align 8
  tail call void @Py_IncRef(ptr noundef %232) nobuiltin nounwind
  %233 = trunc i64 %55 to i32
  %234 = call ptr %229(ptr noundef %230, ptr noundef %232, i32 noundef %233, ptr noundef nonnull %6, ptr noundef nonnull %7, ptr noundef %78, i32 noundef %227, ptr noundef null) nobuiltin nounwind
  %235 = icmp eq ptr %234, null
  br i1 %235, label %242, label %236

236:
  %237 = getelementptr inbounds i8, ptr %225, i64 72
  %238 = load ptr, ptr %237, align 8
  call void @Py_IncRef(ptr noundef nonnull %223) nobuiltin nounwind
  %239 = call i32 %238(ptr noundef nonnull %234, ptr noundef nonnull %223) nobuiltin nounwind
  %240 = icmp eq i32 %239, 0
  br i1 %240, label %242, label %241

241:
  call void @Py_DecRef(ptr noundef nonnull %234) nobuiltin nounwind
  br label %242

242:
  %243 = phi ptr [ null, %241 ], [ %234, %236 ], [ null, %222 ], [ null, %134 ], [ null, %132 ], [ null, %215 ], [ %170, %221 ], [ null, %173 ], [ null, %145 ], [ null, %167 ]
  br label %343

244:
  %245 = getelementptr inbounds i8, ptr %9, i64 32
  %246 = load i64, ptr %245, align 8
  %247 = tail call ptr @PyTuple_New(i64 noundef %246) nobuiltin nounwind
  store ptr %247, ptr %5, align 8
  %248 = icmp eq ptr %247, null
  br i1 %248, label %279, label %249

249:
  %250 = load i64, ptr %245, align 8
  %251 = icmp sgt i64 %250, 0
  br i1 %251, label %252, label %272

252:
  %253 = getelementptr inbounds i8, ptr %9, i64 72
  br label %254

254:
  %255 = phi ptr [ %253, %252 ], [ %269, %261 ]
  %256 = phi i64 [ 0, %252 ], [ %263, %261 ]
  %257 = phi ptr [ %10, %252 ], [ %266, %261 ]
  %258 = tail call fastcc ptr @looptree.results.give(ptr noundef %0, ptr noundef nonnull %255, ptr noundef %257) nobuiltin
  %259 = icmp eq ptr %258, null
  br i1 %259, label %260, label %261

260:
  tail call void @Py_DecRef(ptr noundef nonnull %247) nobuiltin nounwind
  br label %279

261:
  %262 = tail call i32 @PyTuple_SetItem(ptr noundef nonnull %247, i64 noundef %256, ptr noundef nonnull %258) nobuiltin nounwind
  %263 = add nuw nsw i64 %256, 1
  %264 = getelementptr inbounds i8, ptr %255, i64 16
  %265 = load i64, ptr %264, align 8
  %266 = getelementptr inbounds %looptree.results.union.Slot, ptr %257, i64 %265
  %267 = getelementptr inbounds i8, ptr %255, i64 8
  %268 = load i64, ptr %267, align 8
  %269 = getelementptr inbounds %looptree.results.struct.Give, ptr %255, i64 %268
  %270 = load i64, ptr %245, align 8
  %271 = icmp slt i64 %263, %270
  br i1 %271, label %254, label %272

272:
  %273 = getelementptr inbounds i8, ptr %9, i64 24
  %274 = load ptr, ptr %273, align 8
  %275 = icmp eq ptr %274, null
  br i1 %275, label %279, label %276

276:
  %277 = call ptr @PyObject_Vectorcall(ptr noundef nonnull %274, ptr noundef nonnull %5, i64 noundef 1, ptr noundef null) nobuiltin nounwind
  %278 = load ptr, ptr %5, align 8
  call void @Py_DecRef(ptr noundef %278) nobuiltin nounwind
  br label %279

279:
  %280 = phi ptr [ %277, %276 ], [ null, %260 ], [ %247, %272 ], [ null, %244 ]
  br label %343

281:
  %282 = getelementptr inbounds i8, ptr %9, i64 72
  %283 = load i64, ptr %10, align 8
  %284 = tail call ptr @PyList_New(i64 noundef %283) nobuiltin nounwind
  %285 = icmp eq ptr %284, null
  br i1 %285, label %343, label %286

286:
  %287 = getelementptr inbounds i8, ptr %9, i64 88
  %288 = getelementptr inbounds i8, ptr %10, i64 8
  %289 = getelementptr inbounds i8, ptr %9, i64 32
  %290 = load i64, ptr %10, align 8
  %291 = icmp sgt i64 %290, 0
  br i1 %291, label %292, label %343

292:
  %293 = phi i64 [ %329, %327 ], [ 0, %286 ]
  %294 = load i64, ptr %287, align 8
  %295 = icmp sgt i64 %294, 0
  br i1 %295, label %296, label %298

296:
  %297 = load i64, ptr %289, align 8
  br label %301

298:
  %299 = call fastcc ptr @looptree.results.give(ptr noundef %0, ptr noundef nonnull %282, ptr noundef nonnull %4) nobuiltin
  %300 = icmp eq ptr %299, null
  br i1 %300, label %332, label %327

301:
  %302 = phi i64 [ 0, %296 ], [ %325, %324 ]
  %303 = shl nsw i64 %302, 5
  %304 = getelementptr inbounds i8, ptr %288, i64 %303
  %305 = shl nuw nsw i64 %302, 1
  %306 = lshr i64 %297, %305
  %307 = trunc i64 %306 to i32
  %308 = and i32 %307, 3
  %309 = load ptr, ptr %304, align 8
  %310 = getelementptr inbounds i8, ptr %304, i64 8
  %311 = load i64, ptr %310, align 8
  %312 = add nsw i64 %311, %293
  %313 = and i64 %306, 3
  %314 = shl i64 %312, %313
  %315 = getelementptr inbounds i8, ptr %309, i64 %314
  %316 = icmp eq i32 %308, 3
  br i1 %316, label %317, label %320

317:
  %318 = getelementptr inbounds [32 x %looptree.results.union.Slot], ptr %4, i64 0, i64 %302
  %319 = load i64, ptr %315, align 8
  store i64 %319, ptr %318, align 8
  br label %324

320:
  %321 = shl nuw nsw i32 1, %308
  %322 = zext nneg i32 %321 to i64
  %323 = getelementptr inbounds %looptree.results.union.Slot, ptr %4, i64 %302
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(1) %323, ptr noundef nonnull align 1 dereferenceable(1) %315, i64 %322, i1 false)
  br label %324

324:
  %325 = add nuw nsw i64 %302, 1
  %326 = icmp eq i64 %325, %294
  br i1 %326, label %298, label %301

327:
  %328 = tail call i32 @PyList_SetItem(ptr noundef nonnull %284, i64 noundef %293, ptr noundef nonnull %299) nobuiltin nounwind
  %329 = add nuw nsw i64 %293, 1
  %330 = load i64, ptr %10, align 8
  %331 = icmp slt i64 %329, %330
  br i1 %331, label %292, label %343

332:
  tail call void @Py_DecRef(ptr noundef nonnull %284) nobuiltin nounwind
  br label %343

333:
  %334 = load i64, ptr %10, align 8
  %335 = and i64 %334, 1
  %336 = icmp eq i64 %335, 0
  br i1 %336, label %340, label %337

337:
  %338 = getelementptr inbounds i8, ptr %9, i64 72
  %339 = getelementptr inbounds i8, ptr %10, i64 8
  br label %8

340:
  %341 = getelementptr inbounds i8, ptr %9, i64 32
  %342 = load ptr, ptr %341, align 8
  tail call void @Py_IncRef(ptr noundef %342) nobuiltin nounwind
  br label %343

343:
  %344 = phi ptr [ %280, %279 ], [ %243, %242 ], [ %32, %26 ], [ %25, %21 ], [ %20, %18 ], [ %17, %15 ], [ %14, %12 ], [ %342, %340 ], [ null, %33 ], [ null, %332 ], [ %36, %39 ], [ null, %281 ], [ %284, %286 ], [ %36, %44 ], [ %284, %327 ], [ undef, %8 ]
  ret ptr %344
}

declare i32 @PyCapsule_SetDestructor(ptr noundef, ptr noundef) local_unnamed_addr

define internal void @looptree.results.free_block(ptr noundef %0) nounwind {
  %2 = tail call ptr @PyCapsule_GetPointer(ptr noundef %0, ptr noundef null) nobuiltin nounwind
  tail call void @free(ptr noundef %2) nobuiltin nounwind
  ret void
}

declare void @free(ptr noundef) local_unnamed_addr

declare void @Py_DecRef(ptr noundef) local_unnamed_addr

declare ptr @PyLong_FromLongLong(i64 noundef) local_unnamed_addr

declare ptr @PyFloat_FromDouble(double noundef) local_unnamed_addr

declare ptr @PyComplex_FromDoubles(double noundef, double noundef) local_unnamed_addr

declare void @Py_IncRef(ptr noundef) local_unnamed_addr

declare ptr @PyType_GenericAlloc(ptr noundef, i64 noundef) local_unnamed_addr

declare void @llvm.memcpy.p0.p0.i64(ptr noalias nocapture writeonly, ptr noalias nocapture readonly, i64, i1 immarg) mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)

declare ptr @PyCapsule_New(ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr

declare ptr @PyTuple_New(i64 noundef) local_unnamed_addr

declare i32 @PyTuple_SetItem(ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare ptr @PyObject_Vectorcall(ptr noundef, ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare ptr @PyList_New(i64 noundef) local_unnamed_addr

declare i32 @PyList_SetItem(ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare ptr @PyCapsule_GetPointer(ptr noundef, ptr noundef) local_unnamed_addr
