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
  %4 = alloca %looptree.results.union.Slot, align 8
  %5 = alloca ptr, align 8
  %6 = alloca [30 x i64], align 16
  %7 = alloca [30 x i64], align 16
  br label %8

8:
  %9 = phi ptr [ %1, %3 ], [ %27, %26 ]
  %10 = phi ptr [ %2, %3 ], [ %28, %26 ]
  %11 = load i64, ptr %9, align 8
  switch i64 %11, label %344 [
    i64 0, label %12
    i64 1, label %15
    i64 10, label %18
    i64 11, label %21
    i64 2, label %41
    i64 3, label %44
    i64 4, label %49
    i64 5, label %56
    i64 6, label %76
    i64 7, label %267
    i64 8, label %304
    i64 9, label %334
  ]

12:
  %13 = getelementptr inbounds i8, ptr %9, i64 24
  %14 = load ptr, ptr %13, align 8
  tail call void @Py_IncRef(ptr noundef %14) nobuiltin nounwind
  br label %344

15:
  %16 = load i64, ptr %10, align 8
  %17 = tail call ptr @PyLong_FromLongLong(i64 noundef %16) nobuiltin nounwind
  br label %344

18:
  %19 = load i64, ptr %10, align 8
  %20 = tail call ptr @PyLong_FromUnsignedLongLong(i64 noundef %19) nobuiltin nounwind
  br label %344

21:
  %22 = load i64, ptr %10, align 8
  %23 = getelementptr inbounds i8, ptr %9, i64 72
  %24 = getelementptr inbounds i8, ptr %10, i64 8
  %25 = icmp eq i64 %22, 0
  br i1 %25, label %26, label %29

26:
  %27 = phi ptr [ %339, %338 ], [ %23, %21 ], [ %38, %29 ]
  %28 = phi ptr [ %340, %338 ], [ %24, %21 ], [ %35, %29 ]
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
  br label %344

44:
  %45 = load double, ptr %10, align 8
  %46 = getelementptr inbounds i8, ptr %10, i64 8
  %47 = load double, ptr %46, align 8
  %48 = tail call ptr @PyComplex_FromDoubles(double noundef %45, double noundef %47) nobuiltin nounwind
  br label %344

49:
  %50 = load i64, ptr %10, align 8
  %51 = and i64 %50, 1
  %52 = icmp eq i64 %51, 0
  %53 = select i1 %52, i64 32, i64 24
  %54 = getelementptr inbounds i8, ptr %9, i64 %53
  %55 = load ptr, ptr %54, align 8
  tail call void @Py_IncRef(ptr noundef %55) nobuiltin nounwind
  br label %344

56:
  %57 = getelementptr inbounds i8, ptr %9, i64 24
  %58 = load ptr, ptr %57, align 8
  %59 = tail call ptr @PyType_GenericAlloc(ptr noundef %58, i64 noundef 0) nobuiltin nounwind
  %60 = getelementptr inbounds i8, ptr %9, i64 32
  %61 = icmp eq ptr %59, null
  br i1 %61, label %344, label %62

62:
  %63 = getelementptr inbounds i8, ptr %59, i64 16
  %64 = getelementptr inbounds i8, ptr %9, i64 40
  %65 = load i64, ptr %60, align 8
  %66 = icmp sgt i64 %65, 0
  br i1 %66, label %67, label %344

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
  br i1 %75, label %67, label %344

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
  br i1 %133, label %168, label %134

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
  br i1 %154, label %155, label %245

155:
  %156 = icmp slt i64 %139, 64
  br i1 %156, label %157, label %265

157:
  %158 = getelementptr inbounds i8, ptr %132, i64 16
  %159 = load ptr, ptr %158, align 16
  %160 = tail call ptr @PyCapsule_New(ptr noundef %159, ptr noundef null, ptr noundef null) nobuiltin nounwind
  %161 = icmp eq ptr %160, null
  br i1 %161, label %265, label %162

162:
  %163 = getelementptr inbounds i8, ptr %0, i64 32
  %164 = load i64, ptr %138, align 8
  %165 = add nsw i64 %164, 1
  store i64 %165, ptr %138, align 8
  %166 = getelementptr inbounds [64 x %looptree.results.struct.anon], ptr %163, i64 0, i64 %164
  store ptr %132, ptr %166, align 8
  %167 = getelementptr inbounds i8, ptr %166, i64 8
  store ptr %160, ptr %167, align 8
  br label %245

168:
  %169 = load ptr, ptr %0, align 8
  %170 = getelementptr inbounds i8, ptr %169, i64 88
  %171 = load i64, ptr %170, align 8
  %172 = icmp sgt i64 %171, 0
  br i1 %172, label %173, label %265

173:
  %174 = getelementptr inbounds i8, ptr %169, i64 80
  %175 = getelementptr inbounds i8, ptr %0, i64 8
  %176 = load ptr, ptr %175, align 8
  %177 = load ptr, ptr %174, align 8
  br label %178

178:
  %179 = phi i64 [ 0, %173 ], [ %194, %192 ]
  %180 = phi ptr [ null, %173 ], [ %193, %192 ]
  %181 = getelementptr inbounds ptr, ptr %176, i64 %179
  %182 = load ptr, ptr %181, align 8
  %183 = getelementptr inbounds %looptree.results.struct.Take, ptr %177, i64 %179
  %184 = load i64, ptr %183, align 8
  %185 = icmp eq i64 %184, 0
  br i1 %185, label %186, label %192

186:
  %187 = getelementptr inbounds i8, ptr %182, i64 16
  %188 = load ptr, ptr %187, align 8
  %189 = icmp eq ptr %188, %97
  br i1 %189, label %190, label %192

190:
  %191 = icmp eq ptr %180, null
  br i1 %191, label %192, label %265

192:
  %193 = phi ptr [ %180, %178 ], [ %180, %186 ], [ %182, %190 ]
  %194 = add nuw nsw i64 %179, 1
  %195 = icmp eq i64 %194, %171
  br i1 %195, label %196, label %178

196:
  %197 = icmp eq ptr %193, null
  br i1 %197, label %265, label %198

198:
  %199 = getelementptr inbounds i8, ptr %193, i64 64
  %200 = load i32, ptr %199, align 8
  %201 = and i32 %200, 1024
  %202 = icmp ne i32 %201, 0
  %203 = select i1 %128, i1 %202, i1 false
  %204 = getelementptr inbounds i8, ptr %193, i64 16
  %205 = load ptr, ptr %204, align 8
  %206 = icmp eq ptr %101, %205
  %207 = icmp eq i32 %201, 0
  %208 = xor i1 %207, %203
  %209 = select i1 %206, i1 %208, i1 false
  br i1 %209, label %210, label %245

210:
  %211 = getelementptr inbounds i8, ptr %193, i64 24
  %212 = load i32, ptr %211, align 8
  %213 = sext i32 %212 to i64
  %214 = icmp eq i64 %78, %213
  br i1 %214, label %215, label %245

215:
  %216 = getelementptr inbounds i8, ptr %193, i64 40
  %217 = icmp slt i64 %78, 1
  br i1 %217, label %238, label %218

218:
  %219 = getelementptr inbounds i8, ptr %193, i64 32
  %220 = load ptr, ptr %219, align 8
  br label %224

221:
  %222 = add nuw nsw i64 %225, 1
  %223 = icmp eq i64 %222, %78
  br i1 %223, label %238, label %224

224:
  %225 = phi i64 [ 0, %218 ], [ %222, %221 ]
  %226 = getelementptr inbounds i64, ptr %220, i64 %225
  %227 = load i64, ptr %226, align 8
  %228 = getelementptr inbounds i64, ptr %6, i64 %225
  %229 = load i64, ptr %228, align 8
  %230 = icmp eq i64 %227, %229
  br i1 %230, label %231, label %245

231:
  %232 = load ptr, ptr %216, align 8
  %233 = getelementptr inbounds i64, ptr %232, i64 %225
  %234 = load i64, ptr %233, align 8
  %235 = getelementptr inbounds i64, ptr %7, i64 %225
  %236 = load i64, ptr %235, align 8
  %237 = icmp eq i64 %234, %236
  br i1 %237, label %221, label %245

238:
  %239 = getelementptr inbounds i8, ptr %193, i64 56
  %240 = load ptr, ptr %239, align 8
  %241 = getelementptr inbounds i8, ptr %9, i64 24
  %242 = load ptr, ptr %241, align 8
  %243 = icmp eq ptr %240, %242
  br i1 %243, label %244, label %265

244:
  tail call void @Py_IncRef(ptr noundef nonnull %193) nobuiltin nounwind
  br label %265

245:
  %246 = phi ptr [ %153, %151 ], [ %160, %162 ], [ %193, %198 ], [ %193, %210 ], [ %193, %224 ], [ %193, %231 ]
  %247 = phi i1 [ %128, %151 ], [ %128, %162 ], [ %203, %198 ], [ %203, %210 ], [ %203, %224 ], [ %203, %231 ]
  %248 = load ptr, ptr %0, align 8
  %249 = getelementptr inbounds i8, ptr %248, i64 56
  %250 = select i1 %247, i32 1024, i32 0
  %251 = getelementptr inbounds i8, ptr %248, i64 64
  %252 = load ptr, ptr %251, align 8
  %253 = load ptr, ptr %249, align 8
  %254 = getelementptr inbounds i8, ptr %9, i64 24
  %255 = load ptr, ptr %254, align 8
  tail call void @Py_IncRef(ptr noundef %255) nobuiltin nounwind
  %256 = trunc i64 %78 to i32
  %257 = call ptr %252(ptr noundef %253, ptr noundef %255, i32 noundef %256, ptr noundef nonnull %6, ptr noundef nonnull %7, ptr noundef %101, i32 noundef %250, ptr noundef null) nobuiltin nounwind
  %258 = icmp eq ptr %257, null
  br i1 %258, label %265, label %259

259:
  %260 = getelementptr inbounds i8, ptr %248, i64 72
  %261 = load ptr, ptr %260, align 8
  call void @Py_IncRef(ptr noundef nonnull %246) nobuiltin nounwind
  %262 = call i32 %261(ptr noundef nonnull %257, ptr noundef nonnull %246) nobuiltin nounwind
  %263 = icmp eq i32 %262, 0
  br i1 %263, label %265, label %264

264:
  call void @Py_DecRef(ptr noundef nonnull %257) nobuiltin nounwind
  br label %265

265:
  %266 = phi ptr [ null, %264 ], [ %257, %259 ], [ null, %245 ], [ null, %157 ], [ null, %155 ], [ null, %238 ], [ %193, %244 ], [ null, %196 ], [ null, %168 ], [ null, %190 ]
  br label %344

267:
  %268 = getelementptr inbounds i8, ptr %9, i64 32
  %269 = load i64, ptr %268, align 8
  %270 = tail call ptr @PyTuple_New(i64 noundef %269) nobuiltin nounwind
  store ptr %270, ptr %5, align 8
  %271 = icmp eq ptr %270, null
  br i1 %271, label %302, label %272

272:
  %273 = load i64, ptr %268, align 8
  %274 = icmp sgt i64 %273, 0
  br i1 %274, label %275, label %295

275:
  %276 = getelementptr inbounds i8, ptr %9, i64 72
  br label %277

277:
  %278 = phi ptr [ %276, %275 ], [ %292, %284 ]
  %279 = phi i64 [ 0, %275 ], [ %286, %284 ]
  %280 = phi ptr [ %10, %275 ], [ %289, %284 ]
  %281 = tail call fastcc ptr @looptree.results.give(ptr noundef %0, ptr noundef nonnull %278, ptr noundef %280) nobuiltin
  %282 = icmp eq ptr %281, null
  br i1 %282, label %283, label %284

283:
  tail call void @Py_DecRef(ptr noundef nonnull %270) nobuiltin nounwind
  br label %302

284:
  %285 = tail call i32 @PyTuple_SetItem(ptr noundef nonnull %270, i64 noundef %279, ptr noundef nonnull %281) nobuiltin nounwind
  %286 = add nuw nsw i64 %279, 1
  %287 = getelementptr inbounds i8, ptr %278, i64 16
  %288 = load i64, ptr %287, align 8
  %289 = getelementptr inbounds %looptree.results.union.Slot, ptr %280, i64 %288
  %290 = getelementptr inbounds i8, ptr %278, i64 8
  %291 = load i64, ptr %290, align 8
  %292 = getelementptr inbounds %looptree.results.struct.Give, ptr %278, i64 %291
  %293 = load i64, ptr %268, align 8
  %294 = icmp slt i64 %286, %293
  br i1 %294, label %277, label %295

295:
  %296 = getelementptr inbounds i8, ptr %9, i64 24
  %297 = load ptr, ptr %296, align 8
  %298 = icmp eq ptr %297, null
  br i1 %298, label %302, label %299

299:
  %300 = call ptr @PyObject_Vectorcall(ptr noundef nonnull %297, ptr noundef nonnull %5, i64 noundef 1, ptr noundef null) nobuiltin nounwind
  %301 = load ptr, ptr %5, align 8
  call void @Py_DecRef(ptr noundef %301) nobuiltin nounwind
  br label %302

302:
  %303 = phi ptr [ %300, %299 ], [ null, %283 ], [ %270, %295 ], [ null, %267 ]
  br label %344

304:
  %305 = load ptr, ptr %10, align 8
  %306 = getelementptr inbounds i8, ptr %305, i64 32
  %307 = load i64, ptr %306, align 8
  %308 = tail call ptr @PyList_New(i64 noundef %307) nobuiltin nounwind
  %309 = icmp eq ptr %308, null
  br i1 %309, label %344, label %310

310:
  %311 = getelementptr inbounds i8, ptr %305, i64 24
  %312 = getelementptr inbounds i8, ptr %305, i64 16
  %313 = getelementptr inbounds i8, ptr %9, i64 72
  %314 = load i64, ptr %306, align 8
  %315 = icmp sgt i64 %314, 0
  br i1 %315, label %316, label %344

316:
  %317 = phi i64 [ %330, %328 ], [ 0, %310 ]
  %318 = load ptr, ptr %311, align 8
  %319 = load i64, ptr %312, align 8
  %320 = mul nsw i64 %319, %317
  %321 = getelementptr inbounds i8, ptr %318, i64 %320
  store i64 0, ptr %4, align 8
  %322 = icmp slt i64 %319, 8
  br i1 %322, label %323, label %324

323:
  call void @llvm.memcpy.p0.p0.i64(ptr nonnull align 8 %4, ptr align 8 %321, i64 %319, i1 false)
  br label %324

324:
  %325 = phi ptr [ %4, %323 ], [ %321, %316 ]
  %326 = call fastcc ptr @looptree.results.give(ptr noundef %0, ptr noundef nonnull %313, ptr noundef %325) nobuiltin
  %327 = icmp eq ptr %326, null
  br i1 %327, label %333, label %328

328:
  %329 = tail call i32 @PyList_SetItem(ptr noundef nonnull %308, i64 noundef %317, ptr noundef nonnull %326) nobuiltin nounwind
  %330 = add nuw nsw i64 %317, 1
  %331 = load i64, ptr %306, align 8
  %332 = icmp slt i64 %330, %331
  br i1 %332, label %316, label %344

333:
  tail call void @Py_DecRef(ptr noundef nonnull %308) nobuiltin nounwind
  br label %344

334:
  %335 = load i64, ptr %10, align 8
  %336 = and i64 %335, 1
  %337 = icmp eq i64 %336, 0
  br i1 %337, label %341, label %338

338:
  %339 = getelementptr inbounds i8, ptr %9, i64 72
  %340 = getelementptr inbounds i8, ptr %10, i64 8
  br label %26

341:
  %342 = getelementptr inbounds i8, ptr %9, i64 32
  %343 = load ptr, ptr %342, align 8
  tail call void @Py_IncRef(ptr noundef %343) nobuiltin nounwind
  br label %344

344:
  %345 = phi ptr [ %303, %302 ], [ %266, %265 ], [ %55, %49 ], [ %48, %44 ], [ %43, %41 ], [ %20, %18 ], [ %17, %15 ], [ %14, %12 ], [ %343, %341 ], [ null, %56 ], [ null, %333 ], [ %59, %62 ], [ null, %304 ], [ %308, %310 ], [ %59, %67 ], [ %308, %328 ], [ undef, %8 ]
  ret ptr %345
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
