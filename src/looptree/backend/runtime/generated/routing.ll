; Exports: looptree_is_apart looptree_route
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

define zeroext i1 @looptree_is_apart(ptr nocapture noundef readonly %0, ptr noundef %1, ptr nocapture noundef %2) local_unnamed_addr nounwind {
  %4 = getelementptr inbounds i8, ptr %0, i64 80
  %5 = load ptr, ptr %4, align 8
  %6 = icmp eq ptr %5, null
  br i1 %6, label %68, label %7

7:
  %8 = getelementptr inbounds i8, ptr %0, i64 56
  %9 = getelementptr inbounds i8, ptr %5, i64 32
  %10 = getelementptr inbounds i8, ptr %5, i64 40
  br label %11

11:
  %12 = phi ptr [ %1, %7 ], [ %40, %39 ]
  %13 = getelementptr inbounds i8, ptr %12, i64 8
  %14 = load ptr, ptr %13, align 8
  %15 = load ptr, ptr %8, align 8
  %16 = icmp eq ptr %14, %15
  br i1 %16, label %20, label %17

17:
  %18 = tail call i32 @PyType_IsSubtype(ptr noundef %14, ptr noundef %15) nobuiltin nounwind
  %19 = icmp eq i32 %18, 0
  br i1 %19, label %29, label %20

20:
  %21 = getelementptr inbounds i8, ptr %12, i64 48
  %22 = load ptr, ptr %21, align 8
  %23 = icmp eq ptr %22, null
  br i1 %23, label %24, label %39

24:
  %25 = getelementptr inbounds i8, ptr %12, i64 64
  %26 = load i32, ptr %25, align 8
  %27 = and i32 %26, 4
  %28 = icmp eq i32 %27, 0
  br i1 %28, label %61, label %68

29:
  %30 = load ptr, ptr %13, align 8
  %31 = load ptr, ptr %9, align 8
  %32 = icmp eq ptr %30, %31
  br i1 %32, label %33, label %41

33:
  %34 = load ptr, ptr %10, align 8
  %35 = tail call ptr @PyObject_GetAttr(ptr noundef nonnull %12, ptr noundef %34) nobuiltin nounwind
  %36 = icmp eq ptr %35, null
  br i1 %36, label %37, label %38

37:
  tail call void @PyErr_Clear() nobuiltin nounwind
  br label %61

38:
  tail call void @Py_DecRef(ptr noundef nonnull %35) nobuiltin nounwind
  br label %39

39:
  %40 = phi ptr [ %35, %38 ], [ %22, %20 ]
  br label %11

41:
  %42 = load ptr, ptr %5, align 8
  %43 = icmp eq ptr %30, %42
  br i1 %43, label %44, label %49

44:
  %45 = tail call ptr @PyCapsule_GetName(ptr noundef nonnull %12) nobuiltin nounwind
  %46 = icmp eq ptr %45, null
  br i1 %46, label %68, label %47

47:
  %48 = load ptr, ptr %13, align 8
  br label %49

49:
  %50 = phi ptr [ %48, %47 ], [ %30, %41 ]
  br label %51

51:
  %52 = phi i64 [ 3, %49 ], [ %55, %54 ]
  %53 = icmp eq i64 %52, 0
  br i1 %53, label %59, label %54

54:
  %55 = add nsw i64 %52, -1
  %56 = getelementptr ptr, ptr %5, i64 %52
  %57 = load ptr, ptr %56, align 8
  %58 = icmp eq ptr %57, %50
  br i1 %58, label %68, label %51

59:
  %60 = icmp eq ptr %12, null
  br i1 %60, label %68, label %61

61:
  %62 = load ptr, ptr %2, align 8
  %63 = icmp eq ptr %62, null
  br i1 %63, label %64, label %65

64:
  store ptr %12, ptr %2, align 8
  br label %65

65:
  %66 = phi ptr [ %62, %61 ], [ %12, %64 ]
  %67 = icmp eq ptr %12, %66
  br label %68

68:
  %69 = phi i1 [ %67, %65 ], [ true, %59 ], [ true, %3 ], [ true, %44 ], [ true, %24 ], [ true, %54 ]
  ret i1 %69
}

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
  %6 = alloca ptr, align 8
  %7 = alloca i32, align 4
  %8 = alloca %looptree.routing.struct.Frame, align 8
  %9 = alloca [128 x ptr], align 16
  %10 = tail call i64 @PyList_Size(ptr noundef %0) nobuiltin nounwind
  %11 = icmp sgt i64 %10, 0
  br i1 %11, label %12, label %359

12:
  %13 = getelementptr inbounds i8, ptr %8, i64 96
  br label %14

14:
  %15 = phi i64 [ 0, %12 ], [ %356, %355 ]
  %16 = call ptr @PyList_GetItem(ptr noundef %0, i64 noundef %15) nobuiltin nounwind
  %17 = call ptr @PyTuple_GetItem(ptr noundef %16, i64 noundef 0) nobuiltin nounwind
  %18 = call ptr @PyByteArray_AsString(ptr noundef %17) nobuiltin nounwind
  %19 = getelementptr inbounds i8, ptr %18, i64 16
  %20 = load i64, ptr %19, align 8
  %21 = icmp eq i64 %20, %2
  br i1 %21, label %22, label %355

22:
  %23 = load i64, ptr %18, align 8
  %24 = icmp slt i64 %23, 1
  br i1 %24, label %355, label %25

25:
  store ptr null, ptr %6, align 8
  %26 = getelementptr inbounds i8, ptr %18, i64 96
  %27 = load i64, ptr %26, align 8
  %28 = icmp slt i64 %27, 1
  br i1 %28, label %203, label %29

29:
  %30 = getelementptr inbounds i8, ptr %18, i64 88
  %31 = getelementptr inbounds i8, ptr %18, i64 40
  br label %32

32:
  %33 = phi ptr [ %13, %29 ], [ %198, %197 ]
  %34 = phi i64 [ 0, %29 ], [ %199, %197 ]
  %35 = load ptr, ptr %30, align 8
  %36 = getelementptr inbounds %looptree.routing.struct.Take, ptr %35, i64 %34
  %37 = getelementptr inbounds i8, ptr %36, i64 8
  %38 = load i64, ptr %37, align 8
  switch i64 %38, label %44 [
    i64 -1, label %39
    i64 -2, label %46
  ]

39:
  %40 = getelementptr inbounds i8, ptr %36, i64 16
  %41 = load i64, ptr %40, align 8
  %42 = getelementptr inbounds ptr, ptr %1, i64 %41
  %43 = load ptr, ptr %42, align 8
  br label %52

44:
  %45 = getelementptr inbounds ptr, ptr %9, i64 %38
  br label %46

46:
  %47 = phi ptr [ %45, %44 ], [ %31, %32 ]
  %48 = load ptr, ptr %47, align 8
  %49 = getelementptr inbounds i8, ptr %36, i64 16
  %50 = load i64, ptr %49, align 8
  %51 = call ptr @PyTuple_GetItem(ptr noundef %48, i64 noundef %50) nobuiltin nounwind
  br label %52

52:
  %53 = phi ptr [ %43, %39 ], [ %51, %46 ]
  %54 = getelementptr inbounds ptr, ptr %9, i64 %34
  store ptr %53, ptr %54, align 8
  %55 = getelementptr inbounds i8, ptr %53, i64 8
  %56 = load ptr, ptr %55, align 8
  %57 = getelementptr inbounds i8, ptr %36, i64 24
  %58 = load ptr, ptr %57, align 8
  %59 = icmp eq ptr %56, %58
  br i1 %59, label %60, label %202

60:
  %61 = load i64, ptr %36, align 8
  switch i64 %61, label %197 [
    i64 0, label %62
    i64 1, label %164
    i64 2, label %171
    i64 3, label %176
    i64 4, label %182
    i64 5, label %187
    i64 6, label %191
  ]

62:
  %63 = load i64, ptr %37, align 8
  %64 = icmp eq i64 %63, -2
  br i1 %64, label %73, label %65

65:
  %66 = phi i64 [ %69, %68 ], [ %34, %62 ]
  %67 = icmp eq i64 %66, 0
  br i1 %67, label %73, label %68

68:
  %69 = add nsw i64 %66, -1
  %70 = getelementptr inbounds ptr, ptr %9, i64 %69
  %71 = load ptr, ptr %70, align 8
  %72 = icmp eq ptr %71, %53
  br i1 %72, label %202, label %65

73:
  %74 = getelementptr inbounds i8, ptr %53, i64 24
  %75 = load i32, ptr %74, align 8
  %76 = sext i32 %75 to i64
  %77 = getelementptr inbounds i8, ptr %36, i64 32
  %78 = load i64, ptr %77, align 8
  %79 = ashr i64 %78, 48
  %80 = getelementptr inbounds i8, ptr %53, i64 56
  %81 = load ptr, ptr %80, align 8
  %82 = getelementptr inbounds i8, ptr %81, i64 24
  %83 = load i32, ptr %82, align 8
  %84 = and i32 %83, 16777215
  %85 = zext nneg i32 %84 to i64
  %86 = getelementptr inbounds i8, ptr %53, i64 64
  %87 = load i32, ptr %86, align 8
  %88 = and i32 %87, 1283
  %89 = zext nneg i32 %88 to i64
  %90 = shl nuw nsw i64 %89, 24
  %91 = or disjoint i64 %90, %85
  %92 = shl i64 %76, 40
  %93 = or disjoint i64 %91, %92
  %94 = and i64 %78, -281474976710656
  %95 = or i64 %93, %94
  %96 = icmp eq i64 %95, %78
  br i1 %96, label %97, label %202

97:
  %98 = getelementptr inbounds i8, ptr %36, i64 64
  %99 = load i64, ptr %98, align 8
  %100 = add nsw i64 %99, %76
  %101 = getelementptr inbounds i8, ptr %33, i64 16
  %102 = getelementptr inbounds %looptree.routing.union.Slot, ptr %101, i64 %100
  %103 = getelementptr inbounds i8, ptr %53, i64 16
  %104 = load ptr, ptr %103, align 8
  store ptr %104, ptr %33, align 8
  %105 = getelementptr inbounds i8, ptr %33, i64 8
  store i64 0, ptr %105, align 8
  %106 = icmp sgt i32 %75, 0
  br i1 %106, label %107, label %113

107:
  %108 = getelementptr inbounds i8, ptr %53, i64 32
  %109 = getelementptr inbounds i8, ptr %53, i64 40
  %110 = getelementptr inbounds i8, ptr %36, i64 48
  %111 = getelementptr inbounds i8, ptr %36, i64 56
  %112 = add nsw i64 %79, -1
  br label %117

113:
  %114 = phi i64 [ 0, %97 ], [ %148, %117 ]
  %115 = load i64, ptr %98, align 8
  %116 = icmp eq i64 %115, 0
  br i1 %116, label %157, label %150

117:
  %118 = phi i64 [ 0, %107 ], [ %148, %117 ]
  %119 = phi i64 [ 0, %107 ], [ %140, %117 ]
  %120 = load ptr, ptr %108, align 8
  %121 = getelementptr inbounds i64, ptr %120, i64 %119
  %122 = load i64, ptr %121, align 8
  %123 = load ptr, ptr %109, align 8
  %124 = getelementptr inbounds i64, ptr %123, i64 %119
  %125 = load i64, ptr %124, align 8
  %126 = load i64, ptr %110, align 8
  %127 = icmp eq i64 %126, 0
  %128 = xor i64 %119, -1
  %129 = add nsw i64 %128, %76
  %130 = select i1 %127, i64 %119, i64 %129
  %131 = getelementptr inbounds %looptree.routing.union.Slot, ptr %101, i64 %130
  store i64 %122, ptr %131, align 8
  %132 = load i64, ptr %111, align 8
  %133 = ashr i64 %125, %132
  %134 = getelementptr inbounds %looptree.routing.union.Slot, ptr %102, i64 %130
  store i64 %133, ptr %134, align 8
  %135 = and i64 %125, %112
  %136 = icmp ne i64 %135, 0
  %137 = zext i1 %136 to i64
  %138 = icmp eq i64 %125, %79
  %139 = zext i1 %138 to i64
  %140 = add nuw nsw i64 %119, 1
  %141 = shl nuw i64 %139, %140
  %142 = icmp eq i64 %122, 1
  %143 = zext i1 %142 to i64
  %144 = add nuw nsw i64 %119, 33
  %145 = shl nuw i64 %143, %144
  %146 = or i64 %145, %118
  %147 = or i64 %146, %141
  %148 = or i64 %147, %137
  %149 = icmp eq i64 %140, %76
  br i1 %149, label %113, label %117

150:
  %151 = getelementptr inbounds %looptree.routing.union.Slot, ptr %101, i64 %76
  store i64 2, ptr %151, align 8
  %152 = sdiv i64 %79, 2
  %153 = getelementptr inbounds i8, ptr %36, i64 56
  %154 = load i64, ptr %153, align 8
  %155 = ashr i64 %152, %154
  %156 = getelementptr inbounds %looptree.routing.union.Slot, ptr %102, i64 %76
  store i64 %155, ptr %156, align 8
  br label %157

157:
  %158 = getelementptr inbounds i8, ptr %36, i64 40
  %159 = load i64, ptr %158, align 8
  %160 = icmp eq i64 %114, %159
  br i1 %160, label %161, label %202

161:
  %162 = getelementptr inbounds %looptree.routing.union.Slot, ptr %102, i64 %100
  %163 = call zeroext i1 @looptree_is_apart(ptr noundef nonnull readonly %18, ptr noundef nonnull %53, ptr noundef nonnull %6) nobuiltin
  br i1 %163, label %197, label %202

164:
  store i64 0, ptr %33, align 8
  %165 = getelementptr inbounds i8, ptr %33, i64 8
  %166 = getelementptr inbounds i8, ptr %36, i64 32
  %167 = load i64, ptr %166, align 8
  %168 = getelementptr inbounds i8, ptr %53, i64 %167
  %169 = getelementptr inbounds i8, ptr %36, i64 40
  %170 = load i64, ptr %169, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr nonnull align 8 %33, ptr align 1 %168, i64 %170, i1 false)
  br label %197

171:
  %172 = call i64 @PyLong_AsLongLongAndOverflow(ptr noundef nonnull %53, ptr noundef nonnull %7) nobuiltin nounwind
  %173 = getelementptr inbounds i8, ptr %33, i64 8
  store i64 %172, ptr %33, align 8
  %174 = load i32, ptr %7, align 4
  %175 = icmp eq i32 %174, 0
  br i1 %175, label %197, label %202

176:
  %177 = getelementptr inbounds i8, ptr %36, i64 32
  %178 = load ptr, ptr %177, align 8
  %179 = icmp eq ptr %53, %178
  %180 = zext i1 %179 to i64
  %181 = getelementptr inbounds i8, ptr %33, i64 8
  store i64 %180, ptr %33, align 8
  br label %197

182:
  %183 = call i64 @PyTuple_Size(ptr noundef nonnull %53) nobuiltin nounwind
  %184 = getelementptr inbounds i8, ptr %36, i64 32
  %185 = load i64, ptr %184, align 8
  %186 = icmp eq i64 %183, %185
  br i1 %186, label %197, label %202

187:
  %188 = getelementptr inbounds i8, ptr %36, i64 32
  %189 = load ptr, ptr %188, align 8
  %190 = icmp eq ptr %53, %189
  br i1 %190, label %197, label %202

191:
  %192 = getelementptr inbounds i8, ptr %36, i64 32
  %193 = load i64, ptr %192, align 8
  %194 = getelementptr inbounds ptr, ptr %9, i64 %193
  %195 = load ptr, ptr %194, align 8
  %196 = icmp eq ptr %53, %195
  br i1 %196, label %197, label %202

197:
  %198 = phi ptr [ %33, %60 ], [ %33, %191 ], [ %33, %187 ], [ %33, %182 ], [ %181, %176 ], [ %173, %171 ], [ %165, %164 ], [ %162, %161 ]
  %199 = add nuw nsw i64 %34, 1
  %200 = load i64, ptr %26, align 8
  %201 = icmp slt i64 %199, %200
  br i1 %201, label %32, label %203

202:
  br label %355

203:
  %204 = getelementptr inbounds i8, ptr %18, i64 112
  %205 = load i64, ptr %204, align 8
  %206 = icmp slt i64 %205, 1
  br i1 %206, label %238, label %207

207:
  %208 = getelementptr inbounds i8, ptr %18, i64 104
  %209 = load ptr, ptr %208, align 8
  %210 = load i64, ptr %209, align 8
  %211 = getelementptr inbounds %looptree.routing.union.Slot, ptr %13, i64 %210
  %212 = load i64, ptr %211, align 8
  %213 = getelementptr inbounds i8, ptr %209, i64 8
  %214 = load i64, ptr %213, align 8
  %215 = icmp slt i64 %212, %214
  br i1 %215, label %355, label %216

216:
  %217 = getelementptr inbounds i8, ptr %209, i64 16
  %218 = load i64, ptr %217, align 8
  %219 = icmp sgt i64 %212, %218
  br i1 %219, label %355, label %220

220:
  %221 = phi i64 [ %222, %232 ], [ 0, %216 ]
  %222 = add nuw nsw i64 %221, 1
  %223 = icmp eq i64 %222, %205
  br i1 %223, label %236, label %224

224:
  %225 = getelementptr inbounds %looptree.routing.struct.Bound, ptr %209, i64 %222
  %226 = load i64, ptr %225, align 8
  %227 = getelementptr inbounds %looptree.routing.union.Slot, ptr %13, i64 %226
  %228 = load i64, ptr %227, align 8
  %229 = getelementptr inbounds i8, ptr %225, i64 8
  %230 = load i64, ptr %229, align 8
  %231 = icmp slt i64 %228, %230
  br i1 %231, label %236, label %232

232:
  %233 = getelementptr inbounds %looptree.routing.struct.Bound, ptr %209, i64 %222, i32 2
  %234 = load i64, ptr %233, align 8
  %235 = icmp sgt i64 %228, %234
  br i1 %235, label %236, label %220

236:
  %237 = icmp slt i64 %222, %205
  br i1 %237, label %355, label %238

238:
  call void @Py_IncRef(ptr noundef %16) nobuiltin nounwind
  %239 = getelementptr inbounds i8, ptr %18, i64 128
  %240 = load i64, ptr %239, align 8
  %241 = icmp sgt i64 %240, 0
  br i1 %241, label %242, label %248

242:
  %243 = getelementptr inbounds i8, ptr %18, i64 120
  br label %255

244:
  %245 = add nuw nsw i64 %256, 1
  %246 = load i64, ptr %239, align 8
  %247 = icmp slt i64 %245, %246
  br i1 %247, label %255, label %248

248:
  %249 = getelementptr inbounds i8, ptr %18, i64 136
  %250 = getelementptr inbounds i8, ptr %18, i64 144
  %251 = load i64, ptr %250, align 8
  %252 = icmp slt i64 %251, 1
  br i1 %252, label %293, label %253

253:
  %254 = load ptr, ptr %249, align 8
  br label %276

255:
  %256 = phi i64 [ 0, %242 ], [ %245, %244 ]
  %257 = load ptr, ptr %243, align 8
  %258 = getelementptr inbounds %looptree.routing.struct.Name, ptr %257, i64 %256
  %259 = getelementptr inbounds i8, ptr %258, i64 8
  %260 = load ptr, ptr %259, align 8
  %261 = icmp eq ptr %260, null
  %262 = load ptr, ptr %258, align 8
  br i1 %261, label %265, label %263

263:
  %264 = call ptr @PyDict_GetItemWithError(ptr noundef %262, ptr noundef nonnull %260) nobuiltin nounwind
  br label %267

265:
  %266 = load ptr, ptr %262, align 8
  br label %267

267:
  %268 = phi ptr [ %264, %263 ], [ %266, %265 ]
  %269 = getelementptr inbounds i8, ptr %258, i64 16
  %270 = load ptr, ptr %269, align 8
  %271 = icmp eq ptr %268, %270
  br i1 %271, label %244, label %352

272:
  %273 = add nuw nsw i64 %278, 1
  %274 = load i64, ptr %250, align 8
  %275 = icmp slt i64 %273, %274
  br i1 %275, label %276, label %293

276:
  %277 = phi ptr [ %289, %272 ], [ %254, %253 ]
  %278 = phi i64 [ %273, %272 ], [ 0, %253 ]
  %279 = getelementptr inbounds %looptree.routing.struct.LookUp, ptr %277, i64 %278
  %280 = load ptr, ptr %279, align 8
  %281 = call ptr @PyObject_Vectorcall(ptr noundef %280, ptr noundef null, i64 noundef 0, ptr noundef null) nobuiltin nounwind
  %282 = icmp eq ptr %281, null
  br i1 %282, label %283, label %288

283:
  %284 = load ptr, ptr @PyExc_Exception, align 8
  %285 = call i32 @PyErr_ExceptionMatches(ptr noundef %284) nobuiltin nounwind
  %286 = icmp eq i32 %285, 0
  br i1 %286, label %288, label %287

287:
  call void @PyErr_Clear() nobuiltin nounwind
  br label %288

288:
  call void @Py_DecRef(ptr noundef %281) nobuiltin nounwind
  %289 = load ptr, ptr %249, align 8
  %290 = getelementptr inbounds %looptree.routing.struct.LookUp, ptr %289, i64 %278, i32 1
  %291 = load ptr, ptr %290, align 8
  %292 = icmp eq ptr %281, %291
  br i1 %292, label %272, label %352

293:
  %294 = getelementptr inbounds i8, ptr %18, i64 16
  %295 = load i64, ptr %18, align 8
  %296 = add i64 %295, -1
  store i64 %296, ptr %18, align 8
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 8 dereferenceable(96) %8, i8 0, i64 96, i1 false)
  %297 = getelementptr inbounds i8, ptr %18, i64 24
  %298 = load i64, ptr %297, align 8
  %299 = getelementptr inbounds %looptree.routing.union.Slot, ptr %13, i64 %298
  %300 = getelementptr inbounds i8, ptr %18, i64 32
  %301 = load i64, ptr %300, align 8
  %302 = shl i64 %301, 3
  call void @llvm.memset.p0.i64(ptr nonnull align 8 %299, i8 0, i64 %302, i1 false)
  %303 = call ptr @PyEval_SaveThread() nobuiltin nounwind
  %304 = getelementptr inbounds i8, ptr %18, i64 8
  %305 = load ptr, ptr %304, align 8
  call void %305(ptr noundef nonnull %8) nobuiltin nounwind
  call void @PyEval_RestoreThread(ptr noundef %303) nobuiltin nounwind
  %306 = load atomic ptr, ptr %8 seq_cst, align 8
  %307 = icmp eq ptr %306, null
  br i1 %307, label %308, label %316

308:
  %309 = getelementptr inbounds i8, ptr %18, i64 160
  %310 = load i64, ptr %309, align 8
  %311 = icmp eq i64 %310, 0
  br i1 %311, label %316, label %312

312:
  %313 = call ptr @looptree_give(ptr noundef nonnull %18, ptr noundef nonnull %8, ptr noundef nonnull %9) nobuiltin nounwind
  %314 = icmp eq ptr %313, null
  br i1 %314, label %315, label %350

315:
  call void @PyErr_Clear() nobuiltin nounwind
  br label %316

316:
  %317 = load i64, ptr %297, align 8
  %318 = load i64, ptr %300, align 8
  %319 = add nsw i64 %318, %317
  %320 = shl i64 %319, 3
  %321 = add i64 %320, 96
  %322 = call ptr @PyBytes_FromStringAndSize(ptr noundef nonnull %8, i64 noundef %321) nobuiltin nounwind
  store ptr %322, ptr %5, align 16
  %323 = getelementptr inbounds i8, ptr %5, i64 8
  %324 = load i64, ptr %294, align 8
  %325 = call ptr @PyTuple_New(i64 noundef %324) nobuiltin nounwind
  store ptr %325, ptr %323, align 8
  %326 = icmp ne ptr %322, null
  %327 = icmp ne ptr %325, null
  %328 = select i1 %326, i1 %327, i1 false
  br i1 %328, label %329, label %346

329:
  %330 = load i64, ptr %294, align 8
  %331 = icmp sgt i64 %330, 0
  br i1 %331, label %337, label %332

332:
  %333 = getelementptr inbounds i8, ptr %18, i64 48
  %334 = load ptr, ptr %333, align 8
  %335 = call ptr @PyObject_Vectorcall(ptr noundef %334, ptr noundef nonnull %5, i64 noundef 2, ptr noundef null) nobuiltin nounwind
  %336 = load ptr, ptr %5, align 16
  br label %346

337:
  %338 = phi i64 [ %343, %337 ], [ 0, %329 ]
  %339 = getelementptr inbounds ptr, ptr %1, i64 %338
  %340 = load ptr, ptr %339, align 8
  call void @Py_IncRef(ptr noundef %340) nobuiltin nounwind
  %341 = load ptr, ptr %339, align 8
  %342 = call i32 @PyTuple_SetItem(ptr noundef nonnull %325, i64 noundef %338, ptr noundef %341) nobuiltin nounwind
  %343 = add nuw nsw i64 %338, 1
  %344 = load i64, ptr %294, align 8
  %345 = icmp slt i64 %343, %344
  br i1 %345, label %337, label %332

346:
  %347 = phi ptr [ %336, %332 ], [ %322, %316 ]
  %348 = phi ptr [ %335, %332 ], [ null, %316 ]
  call void @Py_DecRef(ptr noundef %347) nobuiltin nounwind
  %349 = load ptr, ptr %323, align 8
  call void @Py_DecRef(ptr noundef %349) nobuiltin nounwind
  br label %350

350:
  %351 = phi ptr [ %348, %346 ], [ %313, %312 ]
  store ptr %351, ptr %3, align 8
  call void @Py_DecRef(ptr noundef %16) nobuiltin nounwind
  br label %359

352:
  store ptr null, ptr %3, align 8
  call void @Py_DecRef(ptr noundef %16) nobuiltin nounwind
  %353 = call ptr @PyErr_Occurred() nobuiltin nounwind
  %354 = icmp eq ptr %353, null
  br i1 %354, label %355, label %359

355:
  %356 = add nuw nsw i64 %15, 1
  %357 = call i64 @PyList_Size(ptr noundef %0) nobuiltin nounwind
  %358 = icmp slt i64 %356, %357
  br i1 %358, label %14, label %359

359:
  %360 = phi i1 [ true, %350 ], [ false, %4 ], [ false, %355 ], [ true, %352 ]
  ret i1 %360
}

declare void @Py_IncRef(ptr noundef) local_unnamed_addr

declare void @Py_DecRef(ptr noundef) local_unnamed_addr

declare ptr @PyErr_Occurred() local_unnamed_addr

declare ptr @PyObject_Vectorcall(ptr noundef, ptr noundef, i64 noundef, ptr noundef) local_unnamed_addr

declare i32 @PyType_IsSubtype(ptr noundef, ptr noundef) local_unnamed_addr

declare ptr @PyObject_GetAttr(ptr noundef, ptr noundef) local_unnamed_addr

declare void @PyErr_Clear() local_unnamed_addr

declare ptr @PyCapsule_GetName(ptr noundef) local_unnamed_addr

declare i64 @PyList_Size(ptr noundef) local_unnamed_addr

declare ptr @PyList_GetItem(ptr noundef, i64 noundef) local_unnamed_addr

declare void @llvm.memcpy.p0.p0.i64(ptr noalias nocapture writeonly, ptr noalias nocapture readonly, i64, i1 immarg) mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)

declare i64 @PyLong_AsLongLongAndOverflow(ptr noundef, ptr noundef) local_unnamed_addr

declare i64 @PyTuple_Size(ptr noundef) local_unnamed_addr

declare ptr @PyDict_GetItemWithError(ptr noundef, ptr noundef) local_unnamed_addr

declare i32 @PyErr_ExceptionMatches(ptr noundef) local_unnamed_addr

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
