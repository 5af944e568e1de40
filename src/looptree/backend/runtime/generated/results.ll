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
  switch i64 %11, label %352 [
    i64 0, label %12
    i64 1, label %15
    i64 10, label %18
    i64 11, label %21
    i64 2, label %41
    i64 3, label %44
    i64 4, label %49
    i64 5, label %56
    i64 6, label %86
    i64 7, label %275
    i64 8, label %312
    i64 9, label %342
  ]

12:
  %13 = getelementptr inbounds i8, ptr %9, i64 24
  %14 = load ptr, ptr %13, align 8
  tail call void @Py_IncRef(ptr noundef %14) nobuiltin nounwind
  br label %352

15:
  %16 = load i64, ptr %10, align 8
  %17 = tail call ptr @PyLong_FromLongLong(i64 noundef %16) nobuiltin nounwind
  br label %352

18:
  %19 = load i64, ptr %10, align 8
  %20 = tail call ptr @PyLong_FromUnsignedLongLong(i64 noundef %19) nobuiltin nounwind
  br label %352

21:
  %22 = load i64, ptr %10, align 8
  %23 = getelementptr inbounds i8, ptr %9, i64 72
  %24 = getelementptr inbounds i8, ptr %10, i64 8
  %25 = icmp eq i64 %22, 0
  br i1 %25, label %26, label %29

26:
  %27 = phi ptr [ %347, %346 ], [ %23, %21 ], [ %38, %29 ]
  %28 = phi ptr [ %348, %346 ], [ %24, %21 ], [ %35, %29 ]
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
  br label %352

44:
  %45 = load double, ptr %10, align 8
  %46 = getelementptr inbounds i8, ptr %10, i64 8
  %47 = load double, ptr %46, align 8
  %48 = tail call ptr @PyComplex_FromDoubles(double noundef %45, double noundef %47) nobuiltin nounwind
  br label %352

49:
  %50 = load i64, ptr %10, align 8
  %51 = and i64 %50, 1
  %52 = icmp eq i64 %51, 0
  %53 = select i1 %52, i64 32, i64 24
  %54 = getelementptr inbounds i8, ptr %9, i64 %53
  %55 = load ptr, ptr %54, align 8
  tail call void @Py_IncRef(ptr noundef %55) nobuiltin nounwind
  br label %352

56:
  %57 = getelementptr inbounds i8, ptr %9, i64 24
  %58 = load ptr, ptr %57, align 8
  %59 = tail call ptr @_PyObject_New(ptr noundef %58) nobuiltin nounwind
  %60 = icmp eq ptr %59, null
  br i1 %60, label %352, label %61

61:
  %62 = getelementptr inbounds i8, ptr %9, i64 32
  %63 = load i64, ptr %62, align 8
  %64 = icmp eq i64 %63, 1
  br i1 %64, label %65, label %72

65:
  %66 = getelementptr inbounds i8, ptr %9, i64 40
  %67 = load i64, ptr %66, align 8
  %68 = icmp eq i64 %67, 8
  br i1 %68, label %69, label %74

69:
  %70 = getelementptr inbounds i8, ptr %59, i64 16
  %71 = load i64, ptr %10, align 8
  store i64 %71, ptr %70, align 8
  br label %352

72:
  %73 = icmp sgt i64 %63, 0
  br i1 %73, label %74, label %352

74:
  %75 = getelementptr inbounds i8, ptr %9, i64 40
  %76 = getelementptr inbounds i8, ptr %59, i64 16
  br label %77

77:
  %78 = phi i64 [ %83, %77 ], [ 0, %74 ]
  %79 = load i64, ptr %75, align 8
  %80 = mul nsw i64 %79, %78
  %81 = getelementptr inbounds i8, ptr %76, i64 %80
  %82 = getelementptr inbounds %looptree.results.union.Slot, ptr %10, i64 %78
  tail call void @llvm.memcpy.p0.p0.i64(ptr nonnull align 1 %81, ptr readonly align 8 %82, i64 %79, i1 false)
  %83 = add nuw nsw i64 %78, 1
  %84 = load i64, ptr %62, align 8
  %85 = icmp slt i64 %83, %84
  br i1 %85, label %77, label %352

86:
  %87 = getelementptr inbounds i8, ptr %9, i64 32
  %88 = load i64, ptr %87, align 8
  %89 = getelementptr inbounds i8, ptr %9, i64 56
  %90 = load i64, ptr %89, align 8
  %91 = getelementptr i8, ptr %10, i64 16
  %92 = icmp sgt i64 %88, 0
  br i1 %92, label %96, label %93

93:
  %94 = getelementptr inbounds i8, ptr %9, i64 40
  %95 = load i64, ptr %94, align 8
  br label %105

96:
  %97 = getelementptr inbounds i8, ptr %9, i64 48
  %98 = load i64, ptr %97, align 8
  %99 = icmp eq i64 %98, 0
  %100 = getelementptr %looptree.results.union.Slot, ptr %10, i64 %88
  %101 = getelementptr %looptree.results.union.Slot, ptr %100, i64 %90
  %102 = getelementptr i8, ptr %101, i64 16
  %103 = getelementptr inbounds i8, ptr %9, i64 40
  %104 = load i64, ptr %103, align 8
  br label %115

105:
  %106 = phi i64 [ %95, %93 ], [ %104, %115 ]
  %107 = load ptr, ptr %10, align 8
  %108 = getelementptr inbounds i8, ptr %10, i64 8
  %109 = load i64, ptr %108, align 8
  %110 = mul nsw i64 %109, %106
  %111 = getelementptr inbounds i8, ptr %107, i64 %110
  %112 = getelementptr inbounds i8, ptr %9, i64 64
  %113 = load i64, ptr %112, align 8
  %114 = icmp eq i64 %113, 2
  br i1 %114, label %129, label %136

115:
  %116 = phi i64 [ 0, %96 ], [ %127, %115 ]
  %117 = xor i64 %116, -1
  %118 = add nsw i64 %88, %117
  %119 = select i1 %99, i64 %116, i64 %118
  %120 = getelementptr %looptree.results.union.Slot, ptr %91, i64 %119
  %121 = load i64, ptr %120, align 8
  %122 = getelementptr inbounds [30 x i64], ptr %6, i64 0, i64 %116
  store i64 %121, ptr %122, align 8
  %123 = getelementptr %looptree.results.union.Slot, ptr %102, i64 %119
  %124 = load i64, ptr %123, align 8
  %125 = mul nsw i64 %124, %104
  %126 = getelementptr inbounds [30 x i64], ptr %7, i64 0, i64 %116
  store i64 %125, ptr %126, align 8
  %127 = add nuw nsw i64 %116, 1
  %128 = icmp eq i64 %127, %88
  br i1 %128, label %105, label %115

129:
  %130 = getelementptr inbounds i8, ptr %9, i64 16
  %131 = load i64, ptr %130, align 8
  %132 = getelementptr %looptree.results.union.Slot, ptr %10, i64 %131
  %133 = getelementptr i8, ptr %132, i64 -8
  %134 = load i64, ptr %133, align 8
  %135 = and i64 %134, 1
  br label %136

136:
  %137 = phi i64 [ %135, %129 ], [ %113, %105 ]
  %138 = icmp ne i64 %137, 0
  %139 = getelementptr inbounds i8, ptr %0, i64 16
  br label %140

140:
  %141 = phi ptr [ %139, %136 ], [ %142, %144 ]
  %142 = load ptr, ptr %141, align 8
  %143 = icmp eq ptr %142, null
  br i1 %143, label %176, label %144

144:
  %145 = getelementptr inbounds i8, ptr %142, i64 64
  %146 = icmp eq ptr %145, %107
  br i1 %146, label %147, label %140

147:
  %148 = getelementptr inbounds i8, ptr %0, i64 24
  %149 = load i64, ptr %148, align 8
  %150 = icmp sgt i64 %149, 0
  br i1 %150, label %151, label %167

151:
  %152 = getelementptr inbounds i8, ptr %0, i64 32
  br label %156

153:
  %154 = add nuw nsw i64 %157, 1
  %155 = icmp eq i64 %154, %149
  br i1 %155, label %165, label %156

156:
  %157 = phi i64 [ 0, %151 ], [ %154, %153 ]
  %158 = getelementptr inbounds [64 x %looptree.results.struct.anon], ptr %152, i64 0, i64 %157
  %159 = load ptr, ptr %158, align 8
  %160 = icmp eq ptr %159, %142
  br i1 %160, label %161, label %153

161:
  %162 = getelementptr inbounds i8, ptr %158, i64 8
  %163 = load ptr, ptr %162, align 8
  %164 = icmp eq ptr %163, null
  br i1 %164, label %165, label %253

165:
  %166 = icmp slt i64 %149, 64
  br i1 %166, label %167, label %273

167:
  %168 = tail call ptr @PyCapsule_New(ptr noundef nonnull %142, ptr noundef null, ptr noundef null) nobuiltin nounwind
  %169 = icmp eq ptr %168, null
  br i1 %169, label %273, label %170

170:
  %171 = getelementptr inbounds i8, ptr %0, i64 32
  %172 = load i64, ptr %148, align 8
  %173 = add nsw i64 %172, 1
  store i64 %173, ptr %148, align 8
  %174 = getelementptr inbounds [64 x %looptree.results.struct.anon], ptr %171, i64 0, i64 %172
  store ptr %142, ptr %174, align 8
  %175 = getelementptr inbounds i8, ptr %174, i64 8
  store ptr %168, ptr %175, align 8
  br label %253

176:
  %177 = load ptr, ptr %0, align 8
  %178 = getelementptr inbounds i8, ptr %177, i64 88
  %179 = load i64, ptr %178, align 8
  %180 = icmp sgt i64 %179, 0
  br i1 %180, label %181, label %273

181:
  %182 = getelementptr inbounds i8, ptr %177, i64 80
  %183 = getelementptr inbounds i8, ptr %0, i64 8
  %184 = load ptr, ptr %183, align 8
  %185 = load ptr, ptr %182, align 8
  br label %186

186:
  %187 = phi i64 [ 0, %181 ], [ %202, %200 ]
  %188 = phi ptr [ null, %181 ], [ %201, %200 ]
  %189 = getelementptr inbounds ptr, ptr %184, i64 %187
  %190 = load ptr, ptr %189, align 8
  %191 = getelementptr inbounds %looptree.results.struct.Take, ptr %185, i64 %187
  %192 = load i64, ptr %191, align 8
  %193 = icmp eq i64 %192, 0
  br i1 %193, label %194, label %200

194:
  %195 = getelementptr inbounds i8, ptr %190, i64 16
  %196 = load ptr, ptr %195, align 8
  %197 = icmp eq ptr %196, %107
  br i1 %197, label %198, label %200

198:
  %199 = icmp eq ptr %188, null
  br i1 %199, label %200, label %273

200:
  %201 = phi ptr [ %188, %186 ], [ %188, %194 ], [ %190, %198 ]
  %202 = add nuw nsw i64 %187, 1
  %203 = icmp eq i64 %202, %179
  br i1 %203, label %204, label %186

204:
  %205 = icmp eq ptr %201, null
  br i1 %205, label %273, label %206

206:
  %207 = getelementptr inbounds i8, ptr %201, i64 64
  %208 = load i32, ptr %207, align 8
  %209 = and i32 %208, 1024
  %210 = icmp ne i32 %209, 0
  %211 = select i1 %138, i1 %210, i1 false
  %212 = getelementptr inbounds i8, ptr %201, i64 16
  %213 = load ptr, ptr %212, align 8
  %214 = icmp eq ptr %111, %213
  %215 = icmp eq i32 %209, 0
  %216 = xor i1 %215, %211
  %217 = select i1 %214, i1 %216, i1 false
  br i1 %217, label %218, label %253

218:
  %219 = getelementptr inbounds i8, ptr %201, i64 24
  %220 = load i32, ptr %219, align 8
  %221 = sext i32 %220 to i64
  %222 = icmp eq i64 %88, %221
  br i1 %222, label %223, label %253

223:
  %224 = getelementptr inbounds i8, ptr %201, i64 40
  %225 = icmp slt i64 %88, 1
  br i1 %225, label %246, label %226

226:
  %227 = getelementptr inbounds i8, ptr %201, i64 32
  %228 = load ptr, ptr %227, align 8
  br label %232

229:
  %230 = add nuw nsw i64 %233, 1
  %231 = icmp eq i64 %230, %88
  br i1 %231, label %246, label %232

232:
  %233 = phi i64 [ 0, %226 ], [ %230, %229 ]
  %234 = getelementptr inbounds i64, ptr %228, i64 %233
  %235 = load i64, ptr %234, align 8
  %236 = getelementptr inbounds i64, ptr %6, i64 %233
  %237 = load i64, ptr %236, align 8
  %238 = icmp eq i64 %235, %237
  br i1 %238, label %239, label %253

239:
  %240 = load ptr, ptr %224, align 8
  %241 = getelementptr inbounds i64, ptr %240, i64 %233
  %242 = load i64, ptr %241, align 8
  %243 = getelementptr inbounds i64, ptr %7, i64 %233
  %244 = load i64, ptr %243, align 8
  %245 = icmp eq i64 %242, %244
  br i1 %245, label %229, label %253

246:
  %247 = getelementptr inbounds i8, ptr %201, i64 56
  %248 = load ptr, ptr %247, align 8
  %249 = getelementptr inbounds i8, ptr %9, i64 24
  %250 = load ptr, ptr %249, align 8
  %251 = icmp eq ptr %248, %250
  br i1 %251, label %252, label %273

252:
  tail call void @Py_IncRef(ptr noundef nonnull %201) nobuiltin nounwind
  br label %273

253:
  %254 = phi ptr [ %163, %161 ], [ %168, %170 ], [ %201, %206 ], [ %201, %218 ], [ %201, %232 ], [ %201, %239 ]
  %255 = phi i1 [ %138, %161 ], [ %138, %170 ], [ %211, %206 ], [ %211, %218 ], [ %211, %232 ], [ %211, %239 ]
  %256 = load ptr, ptr %0, align 8
  %257 = getelementptr inbounds i8, ptr %256, i64 56
  %258 = select i1 %255, i32 1024, i32 0
  %259 = getelementptr inbounds i8, ptr %256, i64 64
  %260 = load ptr, ptr %259, align 8
  %261 = load ptr, ptr %257, align 8
  %262 = getelementptr inbounds i8, ptr %9, i64 24
  %263 = load ptr, ptr %262, align 8
  tail call void @Py_IncRef(ptr noundef %263) nobuiltin nounwind
  %264 = trunc i64 %88 to i32
  %265 = call ptr %260(ptr noundef %261, ptr noundef %263, i32 noundef %264, ptr noundef nonnull %6, ptr noundef nonnull %7, ptr noundef %111, i32 noundef %258, ptr noundef null) nobuiltin nounwind
  %266 = icmp eq ptr %265, null
  br i1 %266, label %273, label %267

267:
  %268 = getelementptr inbounds i8, ptr %256, i64 72
  %269 = load ptr, ptr %268, align 8
  call void @Py_IncRef(ptr noundef nonnull %254) nobuiltin nounwind
  %270 = call i32 %269(ptr noundef nonnull %265, ptr noundef nonnull %254) nobuiltin nounwind
  %271 = icmp eq i32 %270, 0
  br i1 %271, label %273, label %272

272:
  call void @Py_DecRef(ptr noundef nonnull %265) nobuiltin nounwind
  br label %273

273:
  %274 = phi ptr [ null, %272 ], [ %265, %267 ], [ null, %253 ], [ null, %167 ], [ null, %165 ], [ null, %246 ], [ %201, %252 ], [ null, %204 ], [ null, %176 ], [ null, %198 ]
  br label %352

275:
  %276 = getelementptr inbounds i8, ptr %9, i64 32
  %277 = load i64, ptr %276, align 8
  %278 = tail call ptr @PyTuple_New(i64 noundef %277) nobuiltin nounwind
  store ptr %278, ptr %5, align 8
  %279 = icmp eq ptr %278, null
  br i1 %279, label %310, label %280

280:
  %281 = load i64, ptr %276, align 8
  %282 = icmp sgt i64 %281, 0
  br i1 %282, label %283, label %303

283:
  %284 = getelementptr inbounds i8, ptr %9, i64 72
  br label %285

285:
  %286 = phi ptr [ %284, %283 ], [ %300, %292 ]
  %287 = phi i64 [ 0, %283 ], [ %294, %292 ]
  %288 = phi ptr [ %10, %283 ], [ %297, %292 ]
  %289 = tail call fastcc ptr @looptree.results.give(ptr noundef %0, ptr noundef nonnull %286, ptr noundef %288) nobuiltin
  %290 = icmp eq ptr %289, null
  br i1 %290, label %291, label %292

291:
  tail call void @Py_DecRef(ptr noundef nonnull %278) nobuiltin nounwind
  br label %310

292:
  %293 = tail call i32 @PyTuple_SetItem(ptr noundef nonnull %278, i64 noundef %287, ptr noundef nonnull %289) nobuiltin nounwind
  %294 = add nuw nsw i64 %287, 1
  %295 = getelementptr inbounds i8, ptr %286, i64 16
  %296 = load i64, ptr %295, align 8
  %297 = getelementptr inbounds %looptree.results.union.Slot, ptr %288, i64 %296
  %298 = getelementptr inbounds i8, ptr %286, i64 8
  %299 = load i64, ptr %298, align 8
  %300 = getelementptr inbounds %looptree.results.struct.Give, ptr %286, i64 %299
  %301 = load i64, ptr %276, align 8
  %302 = icmp slt i64 %294, %301
  br i1 %302, label %285, label %303

303:
  %304 = getelementptr inbounds i8, ptr %9, i64 24
  %305 = load ptr, ptr %304, align 8
  %306 = icmp eq ptr %305, null
  br i1 %306, label %310, label %307

307:
  %308 = call ptr @PyObject_Vectorcall(ptr noundef nonnull %305, ptr noundef nonnull %5, i64 noundef 1, ptr noundef null) nobuiltin nounwind
  %309 = load ptr, ptr %5, align 8
  call void @Py_DecRef(ptr noundef %309) nobuiltin nounwind
  br label %310

310:
  %311 = phi ptr [ %308, %307 ], [ null, %291 ], [ %278, %303 ], [ null, %275 ]
  br label %352

312:
  %313 = load ptr, ptr %10, align 8
  %314 = getelementptr inbounds i8, ptr %313, i64 32
  %315 = load i64, ptr %314, align 8
  %316 = tail call ptr @PyList_New(i64 noundef %315) nobuiltin nounwind
  %317 = icmp eq ptr %316, null
  br i1 %317, label %352, label %318

318:
  %319 = getelementptr inbounds i8, ptr %313, i64 24
  %320 = getelementptr inbounds i8, ptr %313, i64 16
  %321 = getelementptr inbounds i8, ptr %9, i64 72
  %322 = load i64, ptr %314, align 8
  %323 = icmp sgt i64 %322, 0
  br i1 %323, label %324, label %352

324:
  %325 = phi i64 [ %338, %336 ], [ 0, %318 ]
  %326 = load ptr, ptr %319, align 8
  %327 = load i64, ptr %320, align 8
  %328 = mul nsw i64 %327, %325
  %329 = getelementptr inbounds i8, ptr %326, i64 %328
  store i64 0, ptr %4, align 8
  %330 = icmp slt i64 %327, 8
  br i1 %330, label %331, label %332

331:
  call void @llvm.memcpy.p0.p0.i64(ptr nonnull align 8 %4, ptr align 8 %329, i64 %327, i1 false)
  br label %332

332:
  %333 = phi ptr [ %4, %331 ], [ %329, %324 ]
  %334 = call fastcc ptr @looptree.results.give(ptr noundef %0, ptr noundef nonnull %321, ptr noundef %333) nobuiltin
  %335 = icmp eq ptr %334, null
  br i1 %335, label %341, label %336

336:
  %337 = tail call i32 @PyList_SetItem(ptr noundef nonnull %316, i64 noundef %325, ptr noundef nonnull %334) nobuiltin nounwind
  %338 = add nuw nsw i64 %325, 1
  %339 = load i64, ptr %314, align 8
  %340 = icmp slt i64 %338, %339
  br i1 %340, label %324, label %352

341:
  tail call void @Py_DecRef(ptr noundef nonnull %316) nobuiltin nounwind
  br label %352

342:
  %343 = load i64, ptr %10, align 8
  %344 = and i64 %343, 1
  %345 = icmp eq i64 %344, 0
  br i1 %345, label %349, label %346

346:
  %347 = getelementptr inbounds i8, ptr %9, i64 72
  %348 = getelementptr inbounds i8, ptr %10, i64 8
  br label %26

349:
  %350 = getelementptr inbounds i8, ptr %9, i64 32
  %351 = load ptr, ptr %350, align 8
  tail call void @Py_IncRef(ptr noundef %351) nobuiltin nounwind
  br label %352

352:
  %353 = phi ptr [ %311, %310 ], [ %274, %273 ], [ %55, %49 ], [ %48, %44 ], [ %43, %41 ], [ %20, %18 ], [ %17, %15 ], [ %14, %12 ], [ %351, %349 ], [ null, %56 ], [ %59, %69 ], [ null, %341 ], [ %59, %72 ], [ null, %312 ], [ %316, %318 ], [ %59, %77 ], [ %316, %336 ], [ undef, %8 ]
  ret ptr %353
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

declare ptr @_PyObject_New(ptr noundef) local_unnamed_addr

declare void @llvm.memcpy.p0.p0.i64(ptr noalias nocapture writeonly, ptr noalias nocapture readonly, i64, i1 immarg) mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)

declare ptr @PyCapsule_New(ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr

declare ptr @PyTuple_New(i64 noundef) local_unnamed_addr

declare i32 @PyTuple_SetItem(ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare ptr @PyObject_Vectorcall(ptr noundef, ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare ptr @PyList_New(i64 noundef) local_unnamed_addr

declare i32 @PyList_SetItem(ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare ptr @PyCapsule_GetPointer(ptr noundef, ptr noundef) local_unnamed_addr
