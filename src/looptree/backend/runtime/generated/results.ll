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
  switch i64 %11, label %342 [
    i64 0, label %12
    i64 1, label %15
    i64 10, label %18
    i64 11, label %21
    i64 2, label %41
    i64 3, label %44
    i64 4, label %49
    i64 5, label %56
    i64 6, label %76
    i64 7, label %265
    i64 8, label %302
    i64 9, label %332
  ]

12:
  %13 = getelementptr inbounds i8, ptr %9, i64 24
  %14 = load ptr, ptr %13, align 8
  tail call void @Py_IncRef(ptr noundef %14) nobuiltin nounwind
  br label %342

15:
  %16 = load i64, ptr %10, align 8
  %17 = tail call ptr @PyLong_FromLongLong(i64 noundef %16) nobuiltin nounwind
  br label %342

18:
  %19 = load i64, ptr %10, align 8
  %20 = tail call ptr @PyLong_FromUnsignedLongLong(i64 noundef %19) nobuiltin nounwind
  br label %342

21:
  %22 = load i64, ptr %10, align 8
  %23 = getelementptr inbounds i8, ptr %9, i64 72
  %24 = getelementptr inbounds i8, ptr %10, i64 8
  %25 = icmp eq i64 %22, 0
  br i1 %25, label %26, label %29

26:
  %27 = phi ptr [ %337, %336 ], [ %23, %21 ], [ %38, %29 ]
  %28 = phi ptr [ %338, %336 ], [ %24, %21 ], [ %35, %29 ]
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
  %42 = load double, ptr %10, align 8
  %43 = tail call ptr @PyFloat_FromDouble(double noundef %42) nobuiltin nounwind
  br label %342

44:
  %45 = load double, ptr %10, align 8
  %46 = getelementptr inbounds i8, ptr %10, i64 8
  %47 = load double, ptr %46, align 8
  %48 = tail call ptr @PyComplex_FromDoubles(double noundef %45, double noundef %47) nobuiltin nounwind
  br label %342

49:
  %50 = load i64, ptr %10, align 8
  %51 = and i64 %50, 1
  %52 = icmp eq i64 %51, 0
  %53 = select i1 %52, i64 32, i64 24
  %54 = getelementptr inbounds i8, ptr %9, i64 %53
  %55 = load ptr, ptr %54, align 8
  tail call void @Py_IncRef(ptr noundef %55) nobuiltin nounwind
  br label %342

56:
  %57 = getelementptr inbounds i8, ptr %9, i64 24
  %58 = load ptr, ptr %57, align 8
  %59 = tail call ptr @PyType_GenericAlloc(ptr noundef %58, i64 noundef 0) nobuiltin nounwind
  %60 = getelementptr inbounds i8, ptr %9, i64 32
  %61 = icmp eq ptr %59, null
  br i1 %61, label %342, label %62

62:
  %63 = getelementptr inbounds i8, ptr %59, i64 16
  %64 = getelementptr inbounds i8, ptr %9, i64 40
  %65 = load i64, ptr %60, align 8
  %66 = icmp sgt i64 %65, 0
  br i1 %66, label %67, label %342

67:
  %68 = phi i64 [ %73, %67 ], [ 0, %62 ]
  %69 = load i64, ptr %64, align 8
  %70 = mul nsw i64 %69, %68
  %71 = getelementptr inbounds i8, ptr %63, i64 %70
  %72 = getelementptr inbounds %looptree.results.union.Slot, ptr %10, i64 %68
  tail call void @llvm.memcpy.p0.p0.i64(ptr nonnull align 1 %71, ptr readonly align 8 %72, i64 %69, i1 false)
  %73 = add nuw nsw i64 %68, 1
  %74 = load i64, ptr %60, align 8
  %75 = icmp slt i64 %73, %74
  br i1 %75, label %67, label %342

76:
  %77 = getelementptr inbounds i8, ptr %9, i64 32
  %78 = load i64, ptr %77, align 8
  %79 = getelementptr inbounds i8, ptr %9, i64 56
  %80 = load i64, ptr %79, align 8
  %81 = getelementptr i8, ptr %10, i64 16
  %82 = icmp sgt i64 %78, 0
  br i1 %82, label %86, label %83

83:
  %84 = getelementptr inbounds i8, ptr %9, i64 40
  %85 = load i64, ptr %84, align 8
  br label %95

86:
  %87 = getelementptr inbounds i8, ptr %9, i64 48
  %88 = load i64, ptr %87, align 8
  %89 = icmp eq i64 %88, 0
  %90 = getelementptr %looptree.results.union.Slot, ptr %10, i64 %78
  %91 = getelementptr %looptree.results.union.Slot, ptr %90, i64 %80
  %92 = getelementptr i8, ptr %91, i64 16
  %93 = getelementptr inbounds i8, ptr %9, i64 40
  %94 = load i64, ptr %93, align 8
  br label %105

95:
  %96 = phi i64 [ %85, %83 ], [ %94, %105 ]
  %97 = load ptr, ptr %10, align 8
  %98 = getelementptr inbounds i8, ptr %10, i64 8
  %99 = load i64, ptr %98, align 8
  %100 = mul nsw i64 %99, %96
  %101 = getelementptr inbounds i8, ptr %97, i64 %100
  %102 = getelementptr inbounds i8, ptr %9, i64 64
  %103 = load i64, ptr %102, align 8
  %104 = icmp eq i64 %103, 2
  br i1 %104, label %119, label %126

105:
  %106 = phi i64 [ 0, %86 ], [ %117, %105 ]
  %107 = xor i64 %106, -1
  %108 = add nsw i64 %78, %107
  %109 = select i1 %89, i64 %106, i64 %108
  %110 = getelementptr %looptree.results.union.Slot, ptr %81, i64 %109
  %111 = load i64, ptr %110, align 8
  %112 = getelementptr inbounds [30 x i64], ptr %6, i64 0, i64 %106
  store i64 %111, ptr %112, align 8
  %113 = getelementptr %looptree.results.union.Slot, ptr %92, i64 %109
  %114 = load i64, ptr %113, align 8
  %115 = mul nsw i64 %114, %94
  %116 = getelementptr inbounds [30 x i64], ptr %7, i64 0, i64 %106
  store i64 %115, ptr %116, align 8
  %117 = add nuw nsw i64 %106, 1
  %118 = icmp eq i64 %117, %78
  br i1 %118, label %95, label %105

119:
  %120 = getelementptr inbounds i8, ptr %9, i64 16
  %121 = load i64, ptr %120, align 8
  %122 = getelementptr %looptree.results.union.Slot, ptr %10, i64 %121
  %123 = getelementptr i8, ptr %122, i64 -8
  %124 = load i64, ptr %123, align 8
  %125 = and i64 %124, 1
  br label %126

126:
  %127 = phi i64 [ %125, %119 ], [ %103, %95 ]
  %128 = icmp ne i64 %127, 0
  %129 = getelementptr inbounds i8, ptr %0, i64 16
  br label %130

130:
  %131 = phi ptr [ %129, %126 ], [ %132, %134 ]
  %132 = load ptr, ptr %131, align 8
  %133 = icmp eq ptr %132, null
  br i1 %133, label %166, label %134

134:
  %135 = getelementptr inbounds i8, ptr %132, i64 64
  %136 = icmp eq ptr %135, %97
  br i1 %136, label %137, label %130

137:
  %138 = getelementptr inbounds i8, ptr %0, i64 24
  %139 = load i64, ptr %138, align 8
  %140 = icmp sgt i64 %139, 0
  br i1 %140, label %141, label %157

141:
  %142 = getelementptr inbounds i8, ptr %0, i64 32
  br label %146

143:
  %144 = add nuw nsw i64 %147, 1
  %145 = icmp eq i64 %144, %139
  br i1 %145, label %155, label %146

146:
  %147 = phi i64 [ 0, %141 ], [ %144, %143 ]
  %148 = getelementptr inbounds [64 x %looptree.results.struct.anon], ptr %142, i64 0, i64 %147
  %149 = load ptr, ptr %148, align 8
  %150 = icmp eq ptr %149, %132
  br i1 %150, label %151, label %143

151:
  %152 = getelementptr inbounds i8, ptr %148, i64 8
  %153 = load ptr, ptr %152, align 8
  %154 = icmp eq ptr %153, null
  br i1 %154, label %155, label %243

155:
  %156 = icmp slt i64 %139, 64
  br i1 %156, label %157, label %263

157:
  %158 = tail call ptr @PyCapsule_New(ptr noundef nonnull %132, ptr noundef null, ptr noundef null) nobuiltin nounwind
  %159 = icmp eq ptr %158, null
  br i1 %159, label %263, label %160

160:
  %161 = getelementptr inbounds i8, ptr %0, i64 32
  %162 = load i64, ptr %138, align 8
  %163 = add nsw i64 %162, 1
  store i64 %163, ptr %138, align 8
  %164 = getelementptr inbounds [64 x %looptree.results.struct.anon], ptr %161, i64 0, i64 %162
  store ptr %132, ptr %164, align 8
  %165 = getelementptr inbounds i8, ptr %164, i64 8
  store ptr %158, ptr %165, align 8
  br label %243

166:
  %167 = load ptr, ptr %0, align 8
  %168 = getelementptr inbounds i8, ptr %167, i64 88
  %169 = load i64, ptr %168, align 8
  %170 = icmp sgt i64 %169, 0
  br i1 %170, label %171, label %263

171:
  %172 = getelementptr inbounds i8, ptr %167, i64 80
  %173 = getelementptr inbounds i8, ptr %0, i64 8
  %174 = load ptr, ptr %173, align 8
  %175 = load ptr, ptr %172, align 8
  br label %176

176:
  %177 = phi i64 [ 0, %171 ], [ %192, %190 ]
  %178 = phi ptr [ null, %171 ], [ %191, %190 ]
  %179 = getelementptr inbounds ptr, ptr %174, i64 %177
  %180 = load ptr, ptr %179, align 8
  %181 = getelementptr inbounds %looptree.results.struct.Take, ptr %175, i64 %177
  %182 = load i64, ptr %181, align 8
  %183 = icmp eq i64 %182, 0
  br i1 %183, label %184, label %190

184:
  %185 = getelementptr inbounds i8, ptr %180, i64 16
  %186 = load ptr, ptr %185, align 8
  %187 = icmp eq ptr %186, %97
  br i1 %187, label %188, label %190

188:
  %189 = icmp eq ptr %178, null
  br i1 %189, label %190, label %263

190:
  %191 = phi ptr [ %178, %176 ], [ %178, %184 ], [ %180, %188 ]
  %192 = add nuw nsw i64 %177, 1
  %193 = icmp eq i64 %192, %169
  br i1 %193, label %194, label %176

194:
  %195 = icmp eq ptr %191, null
  br i1 %195, label %263, label %196

196:
  %197 = getelementptr inbounds i8, ptr %191, i64 64
  %198 = load i32, ptr %197, align 8
  %199 = and i32 %198, 1024
  %200 = icmp ne i32 %199, 0
  %201 = select i1 %128, i1 %200, i1 false
  %202 = getelementptr inbounds i8, ptr %191, i64 16
  %203 = load ptr, ptr %202, align 8
  %204 = icmp eq ptr %101, %203
  %205 = icmp eq i32 %199, 0
  %206 = xor i1 %205, %201
  %207 = select i1 %204, i1 %206, i1 false
  br i1 %207, label %208, label %243

208:
  %209 = getelementptr inbounds i8, ptr %191, i64 24
  %210 = load i32, ptr %209, align 8
  %211 = sext i32 %210 to i64
  %212 = icmp eq i64 %78, %211
  br i1 %212, label %213, label %243

213:
  %214 = getelementptr inbounds i8, ptr %191, i64 40
  %215 = icmp slt i64 %78, 1
  br i1 %215, label %236, label %216

216:
  %217 = getelementptr inbounds i8, ptr %191, i64 32
  %218 = load ptr, ptr %217, align 8
  br label %222

219:
  %220 = add nuw nsw i64 %223, 1
  %221 = icmp eq i64 %220, %78
  br i1 %221, label %236, label %222

222:
  %223 = phi i64 [ 0, %216 ], [ %220, %219 ]
  %224 = getelementptr inbounds i64, ptr %218, i64 %223
  %225 = load i64, ptr %224, align 8
  %226 = getelementptr inbounds i64, ptr %6, i64 %223
  %227 = load i64, ptr %226, align 8
  %228 = icmp eq i64 %225, %227
  br i1 %228, label %229, label %243

229:
  %230 = load ptr, ptr %214, align 8
  %231 = getelementptr inbounds i64, ptr %230, i64 %223
  %232 = load i64, ptr %231, align 8
  %233 = getelementptr inbounds i64, ptr %7, i64 %223
  %234 = load i64, ptr %233, align 8
  %235 = icmp eq i64 %232, %234
  br i1 %235, label %219, label %243

236:
  %237 = getelementptr inbounds i8, ptr %191, i64 56
  %238 = load ptr, ptr %237, align 8
  %239 = getelementptr inbounds i8, ptr %9, i64 24
  %240 = load ptr, ptr %239, align 8
  %241 = icmp eq ptr %238, %240
  br i1 %241, label %242, label %263

242:
  tail call void @Py_IncRef(ptr noundef nonnull %191) nobuiltin nounwind
  br label %263

243:
  %244 = phi ptr [ %153, %151 ], [ %158, %160 ], [ %191, %196 ], [ %191, %208 ], [ %191, %222 ], [ %191, %229 ]
  %245 = phi i1 [ %128, %151 ], [ %128, %160 ], [ %201, %196 ], [ %201, %208 ], [ %201, %222 ], [ %201, %229 ]
  %246 = load ptr, ptr %0, align 8
  %247 = getelementptr inbounds i8, ptr %246, i64 56
  %248 = select i1 %245, i32 1024, i32 0
  %249 = getelementptr inbounds i8, ptr %246, i64 64
  %250 = load ptr, ptr %249, align 8
  %251 = load ptr, ptr %247, align 8
  %252 = getelementptr inbounds i8, ptr %9, i64 24
  %253 = load ptr, ptr %252, align 8
  tail call void @Py_IncRef(ptr noundef %253) nobuiltin nounwind
  %254 = trunc i64 %78 to i32
  %255 = call ptr %250(ptr noundef %251, ptr noundef %253, i32 noundef %254, ptr noundef nonnull %6, ptr noundef nonnull %7, ptr noundef %101, i32 noundef %248, ptr noundef null) nobuiltin nounwind
  %256 = icmp eq ptr %255, null
  br i1 %256, label %263, label %257

257:
  %258 = getelementptr inbounds i8, ptr %246, i64 72
  %259 = load ptr, ptr %258, align 8
  call void @Py_IncRef(ptr noundef nonnull %244) nobuiltin nounwind
  %260 = call i32 %259(ptr noundef nonnull %255, ptr noundef nonnull %244) nobuiltin nounwind
  %261 = icmp eq i32 %260, 0
  br i1 %261, label %263, label %262

262:
  call void @Py_DecRef(ptr noundef nonnull %255) nobuiltin nounwind
  br label %263

263:
  %264 = phi ptr [ null, %262 ], [ %255, %257 ], [ null, %243 ], [ null, %157 ], [ null, %155 ], [ null, %236 ], [ %191, %242 ], [ null, %194 ], [ null, %166 ], [ null, %188 ]
  br label %342

265:
  %266 = getelementptr inbounds i8, ptr %9, i64 32
  %267 = load i64, ptr %266, align 8
  %268 = tail call ptr @PyTuple_New(i64 noundef %267) nobuiltin nounwind
  store ptr %268, ptr %5, align 8
  %269 = icmp eq ptr %268, null
  br i1 %269, label %300, label %270

270:
  %271 = load i64, ptr %266, align 8
  %272 = icmp sgt i64 %271, 0
  br i1 %272, label %273, label %293

273:
  %274 = getelementptr inbounds i8, ptr %9, i64 72
  br label %275

275:
  %276 = phi ptr [ %274, %273 ], [ %290, %282 ]
  %277 = phi i64 [ 0, %273 ], [ %284, %282 ]
  %278 = phi ptr [ %10, %273 ], [ %287, %282 ]
  %279 = tail call fastcc ptr @looptree.results.give(ptr noundef %0, ptr noundef nonnull %276, ptr noundef %278) nobuiltin
  %280 = icmp eq ptr %279, null
  br i1 %280, label %281, label %282

281:
  tail call void @Py_DecRef(ptr noundef nonnull %268) nobuiltin nounwind
  br label %300

282:
  %283 = tail call i32 @PyTuple_SetItem(ptr noundef nonnull %268, i64 noundef %277, ptr noundef nonnull %279) nobuiltin nounwind
  %284 = add nuw nsw i64 %277, 1
  %285 = getelementptr inbounds i8, ptr %276, i64 16
  %286 = load i64, ptr %285, align 8
  %287 = getelementptr inbounds %looptree.results.union.Slot, ptr %278, i64 %286
  %288 = getelementptr inbounds i8, ptr %276, i64 8
  %289 = load i64, ptr %288, align 8
  %290 = getelementptr inbounds %looptree.results.struct.Give, ptr %276, i64 %289
  %291 = load i64, ptr %266, align 8
  %292 = icmp slt i64 %284, %291
  br i1 %292, label %275, label %293

293:
  %294 = getelementptr inbounds i8, ptr %9, i64 24
  %295 = load ptr, ptr %294, align 8
  %296 = icmp eq ptr %295, null
  br i1 %296, label %300, label %297

297:
  %298 = call ptr @PyObject_Vectorcall(ptr noundef nonnull %295, ptr noundef nonnull %5, i64 noundef 1, ptr noundef null) nobuiltin nounwind
  %299 = load ptr, ptr %5, align 8
  call void @Py_DecRef(ptr noundef %299) nobuiltin nounwind
  br label %300

300:
  %301 = phi ptr [ %298, %297 ], [ null, %281 ], [ %268, %293 ], [ null, %265 ]
  br label %342

302:
  %303 = load ptr, ptr %10, align 8
  %304 = getelementptr inbounds i8, ptr %303, i64 32
  %305 = load i64, ptr %304, align 8
  %306 = tail call ptr @PyList_New(i64 noundef %305) nobuiltin nounwind
  %307 = icmp eq ptr %306, null
  br i1 %307, label %342, label %308

308:
  %309 = getelementptr inbounds i8, ptr %303, i64 24
  %310 = getelementptr inbounds i8, ptr %303, i64 16
  %311 = getelementptr inbounds i8, ptr %9, i64 72
  %312 = load i64, ptr %304, align 8
  %313 = icmp sgt i64 %312, 0
  br i1 %313, label %314, label %342

314:
  %315 = phi i64 [ %328, %326 ], [ 0, %308 ]
  %316 = load ptr, ptr %309, align 8
  %317 = load i64, ptr %310, align 8
  %318 = mul nsw i64 %317, %315
  %319 = getelementptr inbounds i8, ptr %316, i64 %318
  store i64 0, ptr %4, align 8
  %320 = icmp slt i64 %317, 8
  br i1 %320, label %321, label %322

321:
  call void @llvm.memcpy.p0.p0.i64(ptr nonnull align 8 %4, ptr align 8 %319, i64 %317, i1 false)
  br label %322

322:
  %323 = phi ptr [ %4, %321 ], [ %319, %314 ]
  %324 = call fastcc ptr @looptree.results.give(ptr noundef %0, ptr noundef nonnull %311, ptr noundef %323) nobuiltin
  %325 = icmp eq ptr %324, null
  br i1 %325, label %331, label %326

326:
  %327 = tail call i32 @PyList_SetItem(ptr noundef nonnull %306, i64 noundef %315, ptr noundef nonnull %324) nobuiltin nounwind
  %328 = add nuw nsw i64 %315, 1
  %329 = load i64, ptr %304, align 8
  %330 = icmp slt i64 %328, %329
  br i1 %330, label %314, label %342

331:
  tail call void @Py_DecRef(ptr noundef nonnull %306) nobuiltin nounwind
  br label %342

332:
  %333 = load i64, ptr %10, align 8
  %334 = and i64 %333, 1
  %335 = icmp eq i64 %334, 0
  br i1 %335, label %339, label %336

336:
  %337 = getelementptr inbounds i8, ptr %9, i64 72
  %338 = getelementptr inbounds i8, ptr %10, i64 8
  br label %26

339:
  %340 = getelementptr inbounds i8, ptr %9, i64 32
  %341 = load ptr, ptr %340, align 8
  tail call void @Py_IncRef(ptr noundef %341) nobuiltin nounwind
  br label %342

342:
  %343 = phi ptr [ %301, %300 ], [ %264, %263 ], [ %55, %49 ], [ %48, %44 ], [ %43, %41 ], [ %20, %18 ], [ %17, %15 ], [ %14, %12 ], [ %341, %339 ], [ null, %56 ], [ null, %331 ], [ %59, %62 ], [ null, %302 ], [ %306, %308 ], [ %59, %67 ], [ %306, %326 ], [ undef, %8 ]
  ret ptr %343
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
