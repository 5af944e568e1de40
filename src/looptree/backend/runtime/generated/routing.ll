; Exports: looptree_route
; Made from routing.c by tools/generate_runtime.py.

%looptree.routing.struct.Frame = type { %looptree.routing.struct.Record, [1024 x %looptree.routing.union.Slot] }
%looptree.routing.struct.Record = type { ptr, [2 x i64], ptr, ptr, [5 x ptr], i64, i32, i32 }
%looptree.routing.union.Slot = type { i64 }
%looptree.routing.struct.Layout = type { ptr, ptr, ptr, ptr, ptr, ptr, i64, i64, i64, ptr, ptr, ptr, [256 x i64] }
%looptree.routing.struct.Locks = type { [8 x ptr], i64 }
%looptree.routing.struct.Take = type { i64, i64, i64, ptr, %looptree.routing.union.anon }
%looptree.routing.union.anon = type { %looptree.routing.struct.anon.9 }
%looptree.routing.struct.anon.9 = type { i64, i64, i64, i64, i64 }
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
  %8 = alloca %looptree.routing.struct.Locks, align 8
  %9 = alloca [128 x ptr], align 16
  %10 = tail call i64 @PyList_Size(ptr noundef %0) nobuiltin nounwind
  %11 = icmp sgt i64 %10, 0
  br i1 %11, label %12, label %337

12:
  %13 = getelementptr inbounds i8, ptr %7, i64 16
  %14 = getelementptr inbounds i8, ptr %7, i64 8
  %15 = getelementptr inbounds i8, ptr %7, i64 24
  %16 = getelementptr inbounds i8, ptr %8, i64 64
  %17 = getelementptr inbounds i8, ptr %6, i64 96
  %18 = getelementptr inbounds i8, ptr %5, i64 8
  br label %19

19:
  %20 = phi i64 [ 0, %12 ], [ %334, %333 ]
  %21 = call ptr @PyList_GetItem(ptr noundef %0, i64 noundef %20) nobuiltin nounwind
  %22 = call ptr @PyTuple_GetItem(ptr noundef %21, i64 noundef 0) nobuiltin nounwind
  %23 = call ptr @PyByteArray_AsString(ptr noundef %22) nobuiltin nounwind
  %24 = getelementptr inbounds i8, ptr %23, i64 16
  %25 = load i64, ptr %24, align 8
  %26 = icmp eq i64 %25, %2
  br i1 %26, label %27, label %333

27:
  %28 = load i64, ptr %23, align 8
  %29 = icmp slt i64 %28, 1
  br i1 %29, label %333, label %30

30:
  store ptr %23, ptr %7, align 8
  store ptr null, ptr %13, align 8
  store ptr null, ptr %14, align 8
  store ptr null, ptr %15, align 8
  store i64 0, ptr %16, align 8
  call void @Py_IncRef(ptr noundef %21) nobuiltin nounwind
  %31 = load ptr, ptr %7, align 8
  %32 = getelementptr inbounds i8, ptr %31, i64 120
  %33 = load i64, ptr %32, align 8
  %34 = icmp slt i64 %33, 1
  br i1 %34, label %98, label %35

35:
  %36 = getelementptr inbounds i8, ptr %31, i64 112
  %37 = getelementptr inbounds i8, ptr %31, i64 40
  br label %38

38:
  %39 = phi ptr [ %17, %35 ], [ %94, %93 ]
  %40 = phi i64 [ 0, %35 ], [ %95, %93 ]
  %41 = load ptr, ptr %36, align 8
  %42 = getelementptr inbounds %looptree.routing.struct.Take, ptr %41, i64 %40
  %43 = getelementptr inbounds i8, ptr %42, i64 8
  %44 = load i64, ptr %43, align 8
  switch i64 %44, label %50 [
    i64 -1, label %45
    i64 -2, label %52
  ]

45:
  %46 = getelementptr inbounds i8, ptr %42, i64 16
  %47 = load i64, ptr %46, align 8
  %48 = getelementptr inbounds ptr, ptr %1, i64 %47
  %49 = load ptr, ptr %48, align 8
  br label %58

50:
  %51 = getelementptr inbounds ptr, ptr %9, i64 %44
  br label %52

52:
  %53 = phi ptr [ %51, %50 ], [ %37, %38 ]
  %54 = load ptr, ptr %53, align 8
  %55 = getelementptr inbounds i8, ptr %42, i64 16
  %56 = load i64, ptr %55, align 8
  %57 = call ptr @PyTuple_GetItem(ptr noundef %54, i64 noundef %56) nobuiltin nounwind
  br label %58

58:
  %59 = phi ptr [ %49, %45 ], [ %57, %52 ]
  %60 = getelementptr inbounds ptr, ptr %9, i64 %40
  store ptr %59, ptr %60, align 8
  %61 = getelementptr inbounds i8, ptr %59, i64 8
  %62 = load ptr, ptr %61, align 8
  %63 = getelementptr inbounds i8, ptr %42, i64 24
  %64 = load ptr, ptr %63, align 8
  %65 = icmp eq ptr %62, %64
  br i1 %65, label %66, label %317

66:
  %67 = load i64, ptr %42, align 8
  switch i64 %67, label %90 [
    i64 4, label %68
    i64 6, label %73
    i64 0, label %79
  ]

68:
  %69 = call i64 @PyTuple_Size(ptr noundef nonnull %59) nobuiltin nounwind
  %70 = getelementptr inbounds i8, ptr %42, i64 32
  %71 = load i64, ptr %70, align 8
  %72 = icmp eq i64 %69, %71
  br i1 %72, label %93, label %317

73:
  %74 = getelementptr inbounds i8, ptr %42, i64 32
  %75 = load i64, ptr %74, align 8
  %76 = getelementptr inbounds ptr, ptr %9, i64 %75
  %77 = load ptr, ptr %76, align 8
  %78 = icmp eq ptr %59, %77
  br i1 %78, label %93, label %317

79:
  %80 = load i64, ptr %43, align 8
  %81 = icmp eq i64 %80, -2
  br i1 %81, label %90, label %82

82:
  %83 = phi i64 [ %86, %85 ], [ %40, %79 ]
  %84 = icmp eq i64 %83, 0
  br i1 %84, label %90, label %85

85:
  %86 = add nsw i64 %83, -1
  %87 = getelementptr inbounds ptr, ptr %9, i64 %86
  %88 = load ptr, ptr %87, align 8
  %89 = icmp eq ptr %88, %59
  br i1 %89, label %317, label %82

90:
  %91 = call ptr @looptree_take(ptr noundef nonnull %7, ptr noundef nonnull %42, ptr noundef %59, ptr noundef %39) nobuiltin nounwind
  %92 = icmp eq ptr %91, null
  br i1 %92, label %317, label %93

93:
  %94 = phi ptr [ %91, %90 ], [ %39, %73 ], [ %39, %68 ]
  %95 = add nuw nsw i64 %40, 1
  %96 = load i64, ptr %32, align 8
  %97 = icmp slt i64 %95, %96
  br i1 %97, label %38, label %98

98:
  %99 = getelementptr inbounds i8, ptr %23, i64 136
  %100 = load i64, ptr %99, align 8
  %101 = icmp slt i64 %100, 1
  br i1 %101, label %133, label %102

102:
  %103 = getelementptr inbounds i8, ptr %23, i64 128
  %104 = load ptr, ptr %103, align 8
  %105 = load i64, ptr %104, align 8
  %106 = getelementptr inbounds %looptree.routing.union.Slot, ptr %17, i64 %105
  %107 = load i64, ptr %106, align 8
  %108 = getelementptr inbounds i8, ptr %104, i64 8
  %109 = load i64, ptr %108, align 8
  %110 = icmp slt i64 %107, %109
  br i1 %110, label %317, label %111

111:
  %112 = getelementptr inbounds i8, ptr %104, i64 16
  %113 = load i64, ptr %112, align 8
  %114 = icmp sgt i64 %107, %113
  br i1 %114, label %317, label %115

115:
  %116 = phi i64 [ %117, %127 ], [ 0, %111 ]
  %117 = add nuw nsw i64 %116, 1
  %118 = icmp eq i64 %117, %100
  br i1 %118, label %131, label %119

119:
  %120 = getelementptr inbounds %looptree.routing.struct.Bound, ptr %104, i64 %117
  %121 = load i64, ptr %120, align 8
  %122 = getelementptr inbounds %looptree.routing.union.Slot, ptr %17, i64 %121
  %123 = load i64, ptr %122, align 8
  %124 = getelementptr inbounds i8, ptr %120, i64 8
  %125 = load i64, ptr %124, align 8
  %126 = icmp slt i64 %123, %125
  br i1 %126, label %131, label %127

127:
  %128 = getelementptr inbounds %looptree.routing.struct.Bound, ptr %104, i64 %117, i32 2
  %129 = load i64, ptr %128, align 8
  %130 = icmp sgt i64 %123, %129
  br i1 %130, label %131, label %115

131:
  %132 = icmp slt i64 %117, %100
  br i1 %132, label %317, label %133

133:
  %134 = load ptr, ptr %15, align 8
  %135 = icmp eq ptr %134, null
  br i1 %135, label %138, label %136

136:
  %137 = call zeroext i1 @looptree_lay_out(ptr noundef nonnull %7) nobuiltin nounwind
  br i1 %137, label %138, label %317

138:
  %139 = getelementptr inbounds i8, ptr %23, i64 152
  %140 = load i64, ptr %139, align 8
  %141 = icmp sgt i64 %140, 0
  br i1 %141, label %142, label %148

142:
  %143 = getelementptr inbounds i8, ptr %23, i64 144
  br label %155

144:
  %145 = add nuw nsw i64 %156, 1
  %146 = load i64, ptr %139, align 8
  %147 = icmp slt i64 %145, %146
  br i1 %147, label %155, label %148

148:
  %149 = getelementptr inbounds i8, ptr %23, i64 160
  %150 = getelementptr inbounds i8, ptr %23, i64 168
  %151 = load i64, ptr %150, align 8
  %152 = icmp slt i64 %151, 1
  br i1 %152, label %193, label %153

153:
  %154 = load ptr, ptr %149, align 8
  br label %176

155:
  %156 = phi i64 [ 0, %142 ], [ %145, %144 ]
  %157 = load ptr, ptr %143, align 8
  %158 = getelementptr inbounds %looptree.routing.struct.Name, ptr %157, i64 %156
  %159 = getelementptr inbounds i8, ptr %158, i64 8
  %160 = load ptr, ptr %159, align 8
  %161 = icmp eq ptr %160, null
  %162 = load ptr, ptr %158, align 8
  br i1 %161, label %165, label %163

163:
  %164 = call ptr @PyDict_GetItemWithError(ptr noundef %162, ptr noundef nonnull %160) nobuiltin nounwind
  br label %167

165:
  %166 = load ptr, ptr %162, align 8
  br label %167

167:
  %168 = phi ptr [ %164, %163 ], [ %166, %165 ]
  %169 = getelementptr inbounds i8, ptr %158, i64 16
  %170 = load ptr, ptr %169, align 8
  %171 = icmp eq ptr %168, %170
  br i1 %171, label %144, label %317

172:
  %173 = add nuw nsw i64 %178, 1
  %174 = load i64, ptr %150, align 8
  %175 = icmp slt i64 %173, %174
  br i1 %175, label %176, label %193

176:
  %177 = phi ptr [ %189, %172 ], [ %154, %153 ]
  %178 = phi i64 [ %173, %172 ], [ 0, %153 ]
  %179 = getelementptr inbounds %looptree.routing.struct.LookUp, ptr %177, i64 %178
  %180 = load ptr, ptr %179, align 8
  %181 = call ptr @PyObject_Vectorcall(ptr noundef %180, ptr noundef null, i64 noundef 0, ptr noundef null) nobuiltin nounwind
  %182 = icmp eq ptr %181, null
  br i1 %182, label %183, label %188

183:
  %184 = load ptr, ptr @PyExc_Exception, align 8
  %185 = call i32 @PyErr_ExceptionMatches(ptr noundef %184) nobuiltin nounwind
  %186 = icmp eq i32 %185, 0
  br i1 %186, label %188, label %187

187:
  call void @PyErr_Clear() nobuiltin nounwind
  br label %188

188:
  call void @Py_DecRef(ptr noundef %181) nobuiltin nounwind
  %189 = load ptr, ptr %149, align 8
  %190 = getelementptr inbounds %looptree.routing.struct.LookUp, ptr %189, i64 %178, i32 1
  %191 = load ptr, ptr %190, align 8
  %192 = icmp eq ptr %181, %191
  br i1 %192, label %172, label %317

193:
  %194 = getelementptr inbounds i8, ptr %23, i64 88
  %195 = load ptr, ptr %194, align 8
  %196 = icmp eq ptr %195, null
  br i1 %196, label %238, label %197

197:
  %198 = getelementptr inbounds i8, ptr %23, i64 104
  %199 = load i64, ptr %198, align 8
  %200 = icmp sgt i64 %199, 0
  br i1 %200, label %201, label %207

201:
  %202 = getelementptr inbounds i8, ptr %23, i64 96
  br label %213

203:
  %204 = add nuw nsw i64 %214, 1
  %205 = load i64, ptr %198, align 8
  %206 = icmp slt i64 %204, %205
  br i1 %206, label %213, label %207

207:
  %208 = getelementptr inbounds i8, ptr %23, i64 120
  %209 = load i64, ptr %208, align 8
  %210 = icmp slt i64 %209, 1
  br i1 %210, label %238, label %211

211:
  %212 = getelementptr inbounds i8, ptr %23, i64 112
  br label %220

213:
  %214 = phi i64 [ 0, %201 ], [ %204, %203 ]
  %215 = load ptr, ptr %194, align 8
  %216 = load ptr, ptr %202, align 8
  %217 = getelementptr inbounds ptr, ptr %216, i64 %214
  %218 = load ptr, ptr %217, align 8
  %219 = call fastcc zeroext i1 @looptree.routing.try_lock(ptr noundef %215, ptr noundef %218, ptr noundef nonnull %8) nobuiltin
  br i1 %219, label %203, label %317

220:
  %221 = phi i64 [ %209, %211 ], [ %235, %234 ]
  %222 = phi i64 [ 0, %211 ], [ %236, %234 ]
  %223 = load ptr, ptr %212, align 8
  %224 = getelementptr inbounds %looptree.routing.struct.Take, ptr %223, i64 %222
  %225 = load i64, ptr %224, align 8
  %226 = icmp eq i64 %225, 11
  br i1 %226, label %227, label %234

227:
  %228 = load ptr, ptr %194, align 8
  %229 = getelementptr inbounds ptr, ptr %9, i64 %222
  %230 = load ptr, ptr %229, align 8
  %231 = call fastcc zeroext i1 @looptree.routing.try_lock(ptr noundef %228, ptr noundef %230, ptr noundef nonnull %8) nobuiltin
  br i1 %231, label %232, label %317

232:
  %233 = load i64, ptr %208, align 8
  br label %234

234:
  %235 = phi i64 [ %233, %232 ], [ %221, %220 ]
  %236 = add nuw nsw i64 %222, 1
  %237 = icmp slt i64 %236, %235
  br i1 %237, label %220, label %238

238:
  %239 = load i64, ptr %23, align 8
  %240 = add i64 %239, -1
  store i64 %240, ptr %23, align 8
  %241 = load ptr, ptr %7, align 8
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 8 dereferenceable(96) %6, i8 0, i64 96, i1 false)
  %242 = getelementptr inbounds i8, ptr %241, i64 24
  %243 = load i64, ptr %242, align 8
  %244 = getelementptr inbounds %looptree.routing.union.Slot, ptr %17, i64 %243
  %245 = getelementptr inbounds i8, ptr %241, i64 32
  %246 = load i64, ptr %245, align 8
  %247 = shl i64 %246, 3
  call void @llvm.memset.p0.i64(ptr nonnull align 8 %244, i8 0, i64 %247, i1 false)
  %248 = call ptr @PyEval_SaveThread() nobuiltin nounwind
  %249 = getelementptr inbounds i8, ptr %241, i64 8
  %250 = load ptr, ptr %249, align 8
  call void %250(ptr noundef nonnull %6) nobuiltin nounwind
  call void @PyEval_RestoreThread(ptr noundef %248) nobuiltin nounwind
  %251 = load i64, ptr %16, align 8
  %252 = icmp eq i64 %251, 0
  br i1 %252, label %256, label %253

253:
  %254 = getelementptr inbounds i8, ptr %241, i64 88
  %255 = load ptr, ptr %254, align 8
  call fastcc void @looptree.routing.unlock(ptr noundef %255, ptr noundef nonnull %8) nobuiltin
  br label %256

256:
  %257 = load ptr, ptr %15, align 8
  %258 = icmp eq ptr %257, null
  br i1 %258, label %265, label %259

259:
  %260 = load atomic ptr, ptr %6 seq_cst, align 8
  %261 = icmp eq ptr %260, null
  br i1 %261, label %262, label %265

262:
  %263 = call zeroext i1 @looptree_copy_back(ptr noundef nonnull %7) nobuiltin nounwind
  br i1 %263, label %265, label %264

264:
  call void @looptree_release(ptr noundef nonnull %6) nobuiltin nounwind
  br label %317

265:
  %266 = load atomic ptr, ptr %6 seq_cst, align 8
  %267 = icmp eq ptr %266, null
  br i1 %267, label %268, label %277

268:
  %269 = getelementptr inbounds i8, ptr %241, i64 184
  %270 = load i64, ptr %269, align 8
  %271 = icmp eq i64 %270, 0
  br i1 %271, label %277, label %272

272:
  %273 = load ptr, ptr %14, align 8
  %274 = call ptr @looptree_give(ptr noundef nonnull %241, ptr noundef nonnull %6, ptr noundef nonnull %9, ptr noundef %273) nobuiltin nounwind
  %275 = icmp eq ptr %274, null
  br i1 %275, label %276, label %317

276:
  call void @PyErr_Clear() nobuiltin nounwind
  br label %277

277:
  %278 = load i64, ptr %242, align 8
  %279 = load i64, ptr %245, align 8
  %280 = add nsw i64 %279, %278
  %281 = shl i64 %280, 3
  %282 = add i64 %281, 96
  %283 = call ptr @PyByteArray_FromStringAndSize(ptr noundef nonnull %6, i64 noundef %282) nobuiltin nounwind
  store ptr %283, ptr %5, align 16
  %284 = getelementptr inbounds i8, ptr %241, i64 16
  %285 = load i64, ptr %284, align 8
  %286 = call ptr @PyTuple_New(i64 noundef %285) nobuiltin nounwind
  store ptr %286, ptr %18, align 8
  %287 = icmp ne ptr %283, null
  %288 = icmp ne ptr %286, null
  %289 = select i1 %287, i1 %288, i1 false
  br i1 %289, label %290, label %307

290:
  %291 = load i64, ptr %284, align 8
  %292 = icmp sgt i64 %291, 0
  br i1 %292, label %298, label %293

293:
  %294 = getelementptr inbounds i8, ptr %241, i64 48
  %295 = load ptr, ptr %294, align 8
  %296 = call ptr @PyObject_Vectorcall(ptr noundef %295, ptr noundef nonnull %5, i64 noundef 2, ptr noundef null) nobuiltin nounwind
  %297 = load ptr, ptr %5, align 16
  br label %307

298:
  %299 = phi i64 [ %304, %298 ], [ 0, %290 ]
  %300 = getelementptr inbounds ptr, ptr %1, i64 %299
  %301 = load ptr, ptr %300, align 8
  call void @Py_IncRef(ptr noundef %301) nobuiltin nounwind
  %302 = load ptr, ptr %300, align 8
  %303 = call i32 @PyTuple_SetItem(ptr noundef nonnull %286, i64 noundef %299, ptr noundef %302) nobuiltin nounwind
  %304 = add nuw nsw i64 %299, 1
  %305 = load i64, ptr %284, align 8
  %306 = icmp slt i64 %304, %305
  br i1 %306, label %298, label %293

307:
  %308 = phi ptr [ %297, %293 ], [ %283, %277 ]
  %309 = phi ptr [ %296, %293 ], [ null, %277 ]
  %310 = icmp eq ptr %308, null
  br i1 %310, label %313, label %311

311:
  %312 = call ptr @PyByteArray_AsString(ptr noundef nonnull %308) nobuiltin nounwind
  br label %313

313:
  %314 = phi ptr [ %312, %311 ], [ %6, %307 ]
  call void @looptree_release(ptr noundef %314) nobuiltin nounwind
  %315 = load ptr, ptr %5, align 16
  call void @Py_DecRef(ptr noundef %315) nobuiltin nounwind
  %316 = load ptr, ptr %18, align 8
  call void @Py_DecRef(ptr noundef %316) nobuiltin nounwind
  br label %317

317:
  %318 = phi i1 [ true, %264 ], [ true, %272 ], [ true, %313 ], [ false, %136 ], [ false, %131 ], [ false, %102 ], [ false, %111 ], [ false, %85 ], [ false, %227 ], [ false, %213 ], [ false, %188 ], [ false, %167 ], [ false, %58 ], [ false, %68 ], [ false, %73 ], [ false, %90 ]
  %319 = phi ptr [ null, %264 ], [ %274, %272 ], [ %309, %313 ], [ null, %136 ], [ null, %131 ], [ null, %102 ], [ null, %111 ], [ null, %85 ], [ null, %227 ], [ null, %213 ], [ null, %188 ], [ null, %167 ], [ null, %58 ], [ null, %68 ], [ null, %73 ], [ null, %90 ]
  store ptr %319, ptr %3, align 8
  %320 = load i64, ptr %16, align 8
  %321 = icmp eq i64 %320, 0
  br i1 %321, label %325, label %322

322:
  %323 = getelementptr inbounds i8, ptr %23, i64 88
  %324 = load ptr, ptr %323, align 8
  call fastcc void @looptree.routing.unlock(ptr noundef %324, ptr noundef nonnull %8) nobuiltin
  br label %325

325:
  %326 = load ptr, ptr %14, align 8
  %327 = icmp eq ptr %326, null
  br i1 %327, label %329, label %328

328:
  call void @looptree_drop_layout(ptr noundef nonnull %7) nobuiltin nounwind
  br label %329

329:
  call void @Py_DecRef(ptr noundef %21) nobuiltin nounwind
  br i1 %318, label %337, label %330

330:
  %331 = call ptr @PyErr_Occurred() nobuiltin nounwind
  %332 = icmp eq ptr %331, null
  br i1 %332, label %333, label %337

333:
  %334 = add nuw nsw i64 %20, 1
  %335 = call i64 @PyList_Size(ptr noundef %0) nobuiltin nounwind
  %336 = icmp slt i64 %334, %335
  br i1 %336, label %19, label %337

337:
  %338 = phi i1 [ false, %4 ], [ true, %329 ], [ true, %330 ], [ false, %333 ]
  ret i1 %338
}

declare void @Py_IncRef(ptr noundef) local_unnamed_addr

declare void @Py_DecRef(ptr noundef) local_unnamed_addr

declare ptr @PyErr_Occurred() local_unnamed_addr

declare ptr @PyObject_Vectorcall(ptr noundef, ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare i64 @PyList_Size(ptr noundef) local_unnamed_addr

declare ptr @PyList_GetItem(ptr noundef, i64 noundef) local_unnamed_addr

declare zeroext i1 @looptree_lay_out(ptr noundef) local_unnamed_addr

define internal fastcc void @looptree.routing.unlock(ptr nocapture noundef readonly %0, ptr nocapture noundef %1) unnamed_addr nounwind {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca ptr, align 8
  %6 = alloca ptr, align 8
  call void @PyErr_Fetch(ptr noundef nonnull %3, ptr noundef nonnull %4, ptr noundef nonnull %5) nobuiltin nounwind
  %7 = getelementptr inbounds i8, ptr %1, i64 64
  %8 = load i64, ptr %7, align 8
  %9 = icmp eq i64 %8, 0
  br i1 %9, label %22, label %10

10:
  %11 = getelementptr inbounds i8, ptr %0, i64 24
  br label %12

12:
  %13 = phi i64 [ %8, %10 ], [ %20, %12 ]
  %14 = add nsw i64 %13, -1
  store i64 %14, ptr %7, align 8
  %15 = getelementptr inbounds [8 x ptr], ptr %1, i64 0, i64 %14
  %16 = load ptr, ptr %15, align 8
  store ptr %16, ptr %6, align 8
  %17 = load ptr, ptr %11, align 8
  %18 = call ptr @PyObject_VectorcallMethod(ptr noundef %17, ptr noundef nonnull %6, i64 noundef 1, ptr noundef null) nobuiltin nounwind
  call void @Py_DecRef(ptr noundef %18) nobuiltin nounwind
  %19 = load ptr, ptr %6, align 8
  call void @Py_DecRef(ptr noundef %19) nobuiltin nounwind
  %20 = load i64, ptr %7, align 8
  %21 = icmp eq i64 %20, 0
  br i1 %21, label %22, label %12

22:
  %23 = load ptr, ptr %3, align 8
  %24 = load ptr, ptr %4, align 8
  %25 = load ptr, ptr %5, align 8
  call void @PyErr_Restore(ptr noundef %23, ptr noundef %24, ptr noundef %25) nobuiltin nounwind
  ret void
}

declare void @looptree_drop_layout(ptr noundef) local_unnamed_addr

declare i64 @PyTuple_Size(ptr noundef) local_unnamed_addr

declare ptr @looptree_take(ptr noundef, ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr

declare ptr @PyDict_GetItemWithError(ptr noundef, ptr noundef) local_unnamed_addr

declare i32 @PyErr_ExceptionMatches(ptr noundef) local_unnamed_addr

declare void @PyErr_Clear() local_unnamed_addr

define internal fastcc zeroext i1 @looptree.routing.try_lock(ptr nocapture noundef readonly %0, ptr noundef %1, ptr nocapture noundef %2) unnamed_addr nounwind {
  %4 = alloca [2 x ptr], align 16
  %5 = load ptr, ptr %0, align 8
  %6 = tail call ptr @PyObject_GetAttr(ptr noundef %1, ptr noundef %5) nobuiltin nounwind
  %7 = icmp eq ptr %6, null
  br i1 %7, label %8, label %12

8:
  store ptr null, ptr %4, align 16
  %9 = getelementptr inbounds i8, ptr %4, i64 8
  %10 = getelementptr inbounds i8, ptr %0, i64 32
  %11 = load ptr, ptr %10, align 8
  store ptr %11, ptr %9, align 8
  br label %28

12:
  %13 = getelementptr inbounds i8, ptr %0, i64 8
  %14 = load ptr, ptr %13, align 8
  %15 = tail call ptr @PyObject_GetAttr(ptr noundef nonnull %6, ptr noundef %14) nobuiltin nounwind
  store ptr %15, ptr %4, align 16
  %16 = getelementptr inbounds i8, ptr %4, i64 8
  %17 = getelementptr inbounds i8, ptr %0, i64 32
  %18 = load ptr, ptr %17, align 8
  store ptr %18, ptr %16, align 8
  %19 = icmp eq ptr %15, null
  br i1 %19, label %28, label %20

20:
  %21 = getelementptr inbounds i8, ptr %0, i64 16
  %22 = load ptr, ptr %21, align 8
  %23 = call ptr @PyObject_VectorcallMethod(ptr noundef %22, ptr noundef nonnull %4, i64 noundef 2, ptr noundef null) nobuiltin nounwind
  %24 = icmp eq ptr %23, null
  br i1 %24, label %28, label %25

25:
  %26 = load ptr, ptr %17, align 8
  %27 = icmp ne ptr %23, %26
  br label %28

28:
  %29 = phi ptr [ null, %20 ], [ %23, %25 ], [ null, %12 ], [ null, %8 ]
  %30 = phi i1 [ false, %20 ], [ %27, %25 ], [ false, %12 ], [ false, %8 ]
  call void @Py_DecRef(ptr noundef %29) nobuiltin nounwind
  call void @Py_DecRef(ptr noundef %6) nobuiltin nounwind
  %31 = load ptr, ptr %4, align 16
  br i1 %30, label %32, label %37

32:
  %33 = getelementptr inbounds i8, ptr %2, i64 64
  %34 = load i64, ptr %33, align 8
  %35 = add nsw i64 %34, 1
  store i64 %35, ptr %33, align 8
  %36 = getelementptr inbounds [8 x ptr], ptr %2, i64 0, i64 %34
  store ptr %31, ptr %36, align 8
  br label %38

37:
  call void @Py_DecRef(ptr noundef %31) nobuiltin nounwind
  br label %38

38:
  ret i1 %30
}

declare ptr @PyObject_GetAttr(ptr noundef, ptr noundef) local_unnamed_addr

declare ptr @PyObject_VectorcallMethod(ptr noundef, ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare void @llvm.memset.p0.i64(ptr nocapture writeonly, i8, i64, i1 immarg) mustprogress nocallback nofree nounwind willreturn memory(argmem: write)

declare ptr @PyEval_SaveThread() local_unnamed_addr

declare void @PyEval_RestoreThread(ptr noundef) local_unnamed_addr

declare zeroext i1 @looptree_copy_back(ptr noundef) local_unnamed_addr

declare void @looptree_release(ptr noundef) local_unnamed_addr

declare ptr @looptree_give(ptr noundef, ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr

declare ptr @PyByteArray_FromStringAndSize(ptr noundef, i64 noundef) local_unnamed_addr

declare ptr @PyTuple_New(i64 noundef) local_unnamed_addr

declare i32 @PyTuple_SetItem(ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare void @PyErr_Fetch(ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr

declare void @PyErr_Restore(ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr

declare ptr @PyFunction_GetKwDefaults(ptr noundef) local_unnamed_addr

declare ptr @PyFunction_GetDefaults(ptr noundef) local_unnamed_addr

declare i64 @llvm.smax.i64(i64, i64) nocallback nofree nosync nounwind speculatable willreturn memory(none)
