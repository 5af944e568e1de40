; Exports: looptree_cuda_prepare looptree_cuda_wait looptree_cuda_read looptree_cuda_write looptree_cuda_expose looptree_cuda_use_exposed looptree_cuda_new looptree_cuda_free looptree_cuda_read_cell looptree_cuda_wrote_cell looptree_cuda_need looptree_cuda_address looptree_cuda_start looptree_cuda_run
; Made from cuda.c by tools/generate_runtime.py.

%looptree.cuda.struct.Fault = type { i64, [2 x i64] }
%looptree.cuda.struct.Region = type { ptr, ptr, i64, i64, ptr, i64, i64, i8, i8, i8, i8, i8 }
%looptree.cuda.struct.Part = type { ptr, i64, i64, ptr, ptr }
%looptree.cuda.struct.State = type { ptr, ptr, i64, i64, i64, i8, i8, [16 x %looptree.cuda.struct.Region] }
%looptree.cuda.struct.Kept = type { i64, ptr, ptr, i64, i64 }

@looptree.cuda.key = internal global i64 0, align 8
@looptree.cuda..str = private unnamed_addr constant [45 x i8] c"SystemError:a view reaches outside its array\00", align 1
@looptree.cuda..str.1 = private unnamed_addr constant [13 x i8] c"MemoryError:\00", align 1
@looptree.cuda..str.2 = private unnamed_addr constant [55 x i8] c"RuntimeError:the CUDA driver has failed with error {0}\00", align 1
@looptree.cuda..str.3 = private unnamed_addr constant [54 x i8] c"MemoryError:the GPU has no room for another {0} bytes\00", align 1

define i32 @looptree_cuda_prepare() local_unnamed_addr nounwind {
  %1 = tail call i32 @pthread_key_create(ptr noundef nonnull @looptree.cuda.key, ptr noundef null) nobuiltin nounwind
  ret i32 %1
}

declare i32 @pthread_key_create(ptr noundef, ptr noundef) local_unnamed_addr

define void @looptree_cuda_wait(ptr noundef %0) local_unnamed_addr nounwind {
  %2 = load i64, ptr @looptree.cuda.key, align 8
  %3 = tail call ptr @pthread_getspecific(i64 noundef %2) nobuiltin nounwind
  %4 = tail call fastcc zeroext i1 @looptree.cuda.wait(ptr noundef %3, ptr noundef %0) nobuiltin
  ret void
}

define internal fastcc noundef zeroext i1 @looptree.cuda.wait(ptr nocapture noundef %0, ptr noundef %1) unnamed_addr nounwind {
  %3 = alloca %looptree.cuda.struct.Fault, align 8
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 8 dereferenceable(24) %3, i8 0, i64 24, i1 false)
  %4 = getelementptr inbounds i8, ptr %0, i64 40
  %5 = load i8, ptr %4, align 8
  %6 = trunc nuw i8 %5 to i1
  br i1 %6, label %7, label %29

7:
  %8 = getelementptr inbounds i8, ptr %0, i64 41
  store i8 1, ptr %8, align 1
  %9 = load ptr, ptr %0, align 8
  %10 = load ptr, ptr %9, align 8
  %11 = getelementptr inbounds i8, ptr %10, i64 40
  %12 = load ptr, ptr %11, align 8
  %13 = getelementptr inbounds i8, ptr %0, i64 32
  %14 = load i64, ptr %13, align 8
  %15 = getelementptr inbounds i8, ptr %9, i64 24
  %16 = load ptr, ptr %15, align 8
  %17 = call i32 %12(ptr noundef nonnull %3, i64 noundef %14, i64 noundef 24, ptr noundef %16) nobuiltin nounwind
  %18 = icmp eq i32 %17, 0
  br i1 %18, label %29, label %19

19:
  %20 = load ptr, ptr %0, align 8
  %21 = getelementptr inbounds i8, ptr %20, i64 96
  %22 = load i64, ptr %21, align 8
  %23 = icmp eq i64 %22, 0
  %24 = zext i32 %17 to i64
  br i1 %23, label %25, label %28

25:
  store i64 %24, ptr %21, align 8
  %26 = load ptr, ptr %0, align 8
  %27 = getelementptr inbounds i8, ptr %26, i64 104
  store i64 5, ptr %27, align 8
  br label %28

28:
  call void @looptree_fail(ptr noundef %1, ptr noundef nonnull @looptree.cuda..str.2, i64 noundef %24, i64 noundef 0) nobuiltin nounwind
  br label %29

29:
  %30 = phi i1 [ true, %2 ], [ true, %7 ], [ false, %28 ]
  %31 = getelementptr inbounds i8, ptr %0, i64 41
  %32 = load i8, ptr %31, align 1
  %33 = trunc nuw i8 %32 to i1
  br i1 %33, label %34, label %50

34:
  %35 = load ptr, ptr %0, align 8
  %36 = load ptr, ptr %35, align 8
  %37 = getelementptr inbounds i8, ptr %36, i64 64
  %38 = load ptr, ptr %37, align 8
  %39 = getelementptr inbounds i8, ptr %35, i64 24
  %40 = load ptr, ptr %39, align 8
  %41 = call i32 %38(ptr noundef %40) nobuiltin nounwind
  %42 = icmp eq i32 %41, 0
  br i1 %42, label %50, label %43

43:
  %44 = load ptr, ptr %0, align 8
  %45 = getelementptr inbounds i8, ptr %44, i64 96
  %46 = load i64, ptr %45, align 8
  %47 = icmp eq i64 %46, 0
  %48 = zext i32 %41 to i64
  br i1 %47, label %49, label %86

49:
  store i64 %48, ptr %45, align 8
  br label %81

50:
  store i8 0, ptr %4, align 8
  store i8 0, ptr %31, align 1
  %51 = load i64, ptr %3, align 8
  %52 = icmp eq i64 %51, 0
  br i1 %52, label %88, label %53

53:
  %54 = load ptr, ptr %0, align 8
  %55 = getelementptr inbounds i8, ptr %54, i64 40
  %56 = load ptr, ptr %55, align 8
  %57 = getelementptr ptr, ptr %56, i64 %51
  %58 = getelementptr i8, ptr %57, i64 -8
  %59 = load ptr, ptr %58, align 8
  %60 = getelementptr inbounds i8, ptr %3, i64 8
  %61 = load i64, ptr %60, align 8
  %62 = getelementptr inbounds i8, ptr %3, i64 16
  %63 = load i64, ptr %62, align 8
  call void @looptree_fail(ptr noundef %1, ptr noundef %59, i64 noundef %61, i64 noundef %63) nobuiltin nounwind
  store i8 1, ptr %31, align 1
  %64 = load ptr, ptr %0, align 8
  %65 = load ptr, ptr %64, align 8
  %66 = getelementptr inbounds i8, ptr %65, i64 48
  %67 = load ptr, ptr %66, align 8
  %68 = getelementptr inbounds i8, ptr %0, i64 32
  %69 = load i64, ptr %68, align 8
  %70 = getelementptr inbounds i8, ptr %64, i64 24
  %71 = load ptr, ptr %70, align 8
  %72 = call i32 %67(i64 noundef %69, i8 noundef zeroext 0, i64 noundef 24, ptr noundef %71) nobuiltin nounwind
  %73 = icmp eq i32 %72, 0
  br i1 %73, label %88, label %74

74:
  %75 = load ptr, ptr %0, align 8
  %76 = getelementptr inbounds i8, ptr %75, i64 96
  %77 = load i64, ptr %76, align 8
  %78 = icmp eq i64 %77, 0
  %79 = zext i32 %72 to i64
  br i1 %78, label %80, label %86

80:
  store i64 %79, ptr %76, align 8
  br label %81

81:
  %82 = phi i64 [ 6, %80 ], [ 8, %49 ]
  %83 = phi i64 [ %79, %80 ], [ %48, %49 ]
  %84 = load ptr, ptr %0, align 8
  %85 = getelementptr inbounds i8, ptr %84, i64 104
  store i64 %82, ptr %85, align 8
  br label %86

86:
  %87 = phi i64 [ %48, %43 ], [ %79, %74 ], [ %83, %81 ]
  call void @looptree_fail(ptr noundef %1, ptr noundef nonnull @looptree.cuda..str.2, i64 noundef %87, i64 noundef 0) nobuiltin nounwind
  br label %88

88:
  %89 = phi i1 [ %30, %50 ], [ false, %53 ], [ false, %86 ]
  ret i1 %89
}

declare ptr @pthread_getspecific(i64 noundef) local_unnamed_addr

define void @looptree_cuda_read(ptr noundef %0, ptr noundef readnone %1, ptr noundef readnone %2) local_unnamed_addr nounwind {
  %4 = load i64, ptr @looptree.cuda.key, align 8
  %5 = tail call ptr @pthread_getspecific(i64 noundef %4) nobuiltin nounwind
  %6 = getelementptr inbounds i8, ptr %5, i64 8
  %7 = getelementptr inbounds i8, ptr %5, i64 16
  %8 = load i64, ptr %7, align 8
  %9 = icmp sgt i64 %8, 0
  br i1 %9, label %10, label %14

10:
  %11 = load ptr, ptr %6, align 8
  %12 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %11, i64 %8
  %13 = icmp ult ptr %1, %2
  br label %15

14:
  ret void

15:
  %16 = phi ptr [ %11, %10 ], [ %30, %29 ]
  %17 = phi ptr [ %12, %10 ], [ %18, %29 ]
  %18 = getelementptr inbounds i8, ptr %17, i64 -64
  %19 = load ptr, ptr %18, align 8
  %20 = icmp ult ptr %19, %2
  br i1 %20, label %21, label %29

21:
  %22 = getelementptr inbounds i8, ptr %17, i64 -56
  %23 = load ptr, ptr %22, align 8
  %24 = icmp ugt ptr %23, %1
  %25 = and i1 %13, %24
  br i1 %25, label %26, label %29

26:
  %27 = tail call fastcc zeroext i1 @looptree.cuda.to_host(ptr noundef nonnull %5, ptr noundef %0, ptr noundef nonnull %18) nobuiltin
  %28 = load ptr, ptr %6, align 8
  br label %29

29:
  %30 = phi ptr [ %28, %26 ], [ %16, %21 ], [ %16, %15 ]
  %31 = icmp ugt ptr %18, %30
  br i1 %31, label %15, label %14
}

define void @looptree_cuda_write(ptr noundef %0, ptr noundef readnone %1, ptr noundef readnone %2) local_unnamed_addr nounwind {
  %4 = load i64, ptr @looptree.cuda.key, align 8
  %5 = tail call ptr @pthread_getspecific(i64 noundef %4) nobuiltin nounwind
  %6 = getelementptr inbounds i8, ptr %5, i64 8
  %7 = getelementptr inbounds i8, ptr %5, i64 16
  %8 = load i64, ptr %7, align 8
  %9 = icmp sgt i64 %8, 0
  br i1 %9, label %10, label %14

10:
  %11 = load ptr, ptr %6, align 8
  %12 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %11, i64 %8
  %13 = icmp ult ptr %1, %2
  br label %15

14:
  ret void

15:
  %16 = phi ptr [ %12, %10 ], [ %17, %65 ]
  %17 = getelementptr inbounds i8, ptr %16, i64 -64
  %18 = load ptr, ptr %17, align 8
  %19 = icmp ult ptr %18, %2
  br i1 %19, label %20, label %65

20:
  %21 = getelementptr inbounds i8, ptr %16, i64 -56
  %22 = load ptr, ptr %21, align 8
  %23 = icmp ugt ptr %22, %1
  %24 = and i1 %13, %23
  br i1 %24, label %25, label %65

25:
  %26 = tail call fastcc zeroext i1 @looptree.cuda.to_host(ptr noundef nonnull %5, ptr noundef %0, ptr noundef nonnull %17) nobuiltin
  br i1 %26, label %27, label %65

27:
  %28 = getelementptr inbounds i8, ptr %16, i64 -8
  %29 = load i8, ptr %28, align 8
  %30 = trunc nuw i8 %29 to i1
  br i1 %30, label %59, label %31

31:
  %32 = getelementptr inbounds i8, ptr %16, i64 -16
  %33 = load i64, ptr %32, align 8
  %34 = icmp eq i64 %33, 0
  br i1 %34, label %54, label %35

35:
  %36 = load ptr, ptr %5, align 8
  %37 = load ptr, ptr %36, align 8
  %38 = getelementptr inbounds i8, ptr %37, i64 24
  %39 = load ptr, ptr %38, align 8
  %40 = getelementptr inbounds i8, ptr %36, i64 24
  %41 = load ptr, ptr %40, align 8
  %42 = tail call i32 %39(i64 noundef %33, ptr noundef %41) nobuiltin nounwind
  %43 = icmp eq i32 %42, 0
  br i1 %43, label %54, label %44

44:
  %45 = load ptr, ptr %5, align 8
  %46 = getelementptr inbounds i8, ptr %45, i64 96
  %47 = load i64, ptr %46, align 8
  %48 = icmp eq i64 %47, 0
  %49 = zext i32 %42 to i64
  br i1 %48, label %50, label %53

50:
  store i64 %49, ptr %46, align 8
  %51 = load ptr, ptr %5, align 8
  %52 = getelementptr inbounds i8, ptr %51, i64 104
  store i64 3, ptr %52, align 8
  br label %53

53:
  tail call void @looptree_fail(ptr noundef %0, ptr noundef nonnull @looptree.cuda..str.2, i64 noundef %49, i64 noundef 0) nobuiltin nounwind
  br label %54

54:
  %55 = load ptr, ptr %6, align 8
  %56 = load i64, ptr %7, align 8
  %57 = add nsw i64 %56, -1
  store i64 %57, ptr %7, align 8
  %58 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %55, i64 %57
  tail call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(64) %17, ptr noundef nonnull align 8 dereferenceable(64) %58, i64 64, i1 false)
  br label %65

59:
  %60 = getelementptr inbounds i8, ptr %16, i64 -40
  %61 = load i64, ptr %60, align 8
  %62 = icmp eq i64 %61, 0
  br i1 %62, label %65, label %63

63:
  %64 = getelementptr inbounds i8, ptr %16, i64 -6
  store i8 0, ptr %64, align 2
  br label %65

65:
  %66 = load ptr, ptr %6, align 8
  %67 = icmp ugt ptr %17, %66
  br i1 %67, label %15, label %14
}

define void @looptree_cuda_expose(ptr nocapture noundef readnone %0, ptr noundef readnone %1, ptr noundef readnone %2, ptr noundef readnone %3) local_unnamed_addr nounwind {
  %5 = load i64, ptr @looptree.cuda.key, align 8
  %6 = tail call ptr @pthread_getspecific(i64 noundef %5) nobuiltin nounwind
  %7 = getelementptr inbounds i8, ptr %6, i64 8
  %8 = getelementptr inbounds i8, ptr %6, i64 16
  %9 = load i64, ptr %8, align 8
  %10 = icmp sgt i64 %9, 0
  br i1 %10, label %11, label %20

11:
  %12 = load ptr, ptr %7, align 8
  %13 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %12, i64 %9
  %14 = getelementptr inbounds i8, ptr %1, i64 1
  %15 = icmp ugt ptr %14, %3
  %16 = select i1 %15, ptr %14, ptr %3
  %17 = icmp ult ptr %1, %2
  %18 = select i1 %17, ptr %1, ptr %2
  %19 = icmp ult ptr %18, %16
  br label %21

20:
  ret void

21:
  %22 = phi ptr [ %12, %11 ], [ %36, %35 ]
  %23 = phi ptr [ %13, %11 ], [ %24, %35 ]
  %24 = getelementptr inbounds i8, ptr %23, i64 -64
  %25 = load ptr, ptr %24, align 8
  %26 = icmp ult ptr %25, %16
  br i1 %26, label %27, label %35

27:
  %28 = getelementptr inbounds i8, ptr %23, i64 -56
  %29 = load ptr, ptr %28, align 8
  %30 = icmp ult ptr %18, %29
  %31 = and i1 %19, %30
  br i1 %31, label %32, label %35

32:
  %33 = getelementptr inbounds i8, ptr %23, i64 -5
  store i8 1, ptr %33, align 1
  %34 = load ptr, ptr %7, align 8
  br label %35

35:
  %36 = phi ptr [ %34, %32 ], [ %22, %27 ], [ %22, %21 ]
  %37 = icmp ugt ptr %24, %36
  br i1 %37, label %21, label %20
}

define void @looptree_cuda_use_exposed(ptr noundef %0) local_unnamed_addr nounwind {
  %2 = load i64, ptr @looptree.cuda.key, align 8
  %3 = tail call ptr @pthread_getspecific(i64 noundef %2) nobuiltin nounwind
  %4 = getelementptr inbounds i8, ptr %3, i64 8
  %5 = getelementptr inbounds i8, ptr %3, i64 16
  %6 = load i64, ptr %5, align 8
  %7 = icmp sgt i64 %6, 0
  br i1 %7, label %8, label %11

8:
  %9 = load ptr, ptr %4, align 8
  %10 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %9, i64 %6
  br label %12

11:
  ret void

12:
  %13 = phi ptr [ %14, %58 ], [ %10, %8 ]
  %14 = getelementptr inbounds i8, ptr %13, i64 -64
  %15 = getelementptr inbounds i8, ptr %13, i64 -5
  %16 = load i8, ptr %15, align 1
  %17 = trunc nuw i8 %16 to i1
  br i1 %17, label %18, label %58

18:
  %19 = tail call fastcc zeroext i1 @looptree.cuda.to_host(ptr noundef nonnull %3, ptr noundef %0, ptr noundef nonnull %14) nobuiltin
  br i1 %19, label %20, label %58

20:
  %21 = getelementptr inbounds i8, ptr %13, i64 -8
  %22 = load i8, ptr %21, align 8
  %23 = trunc nuw i8 %22 to i1
  br i1 %23, label %52, label %24

24:
  %25 = getelementptr inbounds i8, ptr %13, i64 -16
  %26 = load i64, ptr %25, align 8
  %27 = icmp eq i64 %26, 0
  br i1 %27, label %47, label %28

28:
  %29 = load ptr, ptr %3, align 8
  %30 = load ptr, ptr %29, align 8
  %31 = getelementptr inbounds i8, ptr %30, i64 24
  %32 = load ptr, ptr %31, align 8
  %33 = getelementptr inbounds i8, ptr %29, i64 24
  %34 = load ptr, ptr %33, align 8
  %35 = tail call i32 %32(i64 noundef %26, ptr noundef %34) nobuiltin nounwind
  %36 = icmp eq i32 %35, 0
  br i1 %36, label %47, label %37

37:
  %38 = load ptr, ptr %3, align 8
  %39 = getelementptr inbounds i8, ptr %38, i64 96
  %40 = load i64, ptr %39, align 8
  %41 = icmp eq i64 %40, 0
  %42 = zext i32 %35 to i64
  br i1 %41, label %43, label %46

43:
  store i64 %42, ptr %39, align 8
  %44 = load ptr, ptr %3, align 8
  %45 = getelementptr inbounds i8, ptr %44, i64 104
  store i64 3, ptr %45, align 8
  br label %46

46:
  tail call void @looptree_fail(ptr noundef %0, ptr noundef nonnull @looptree.cuda..str.2, i64 noundef %42, i64 noundef 0) nobuiltin nounwind
  br label %47

47:
  %48 = load ptr, ptr %4, align 8
  %49 = load i64, ptr %5, align 8
  %50 = add nsw i64 %49, -1
  store i64 %50, ptr %5, align 8
  %51 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %48, i64 %50
  tail call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(64) %14, ptr noundef nonnull align 8 dereferenceable(64) %51, i64 64, i1 false)
  br label %58

52:
  %53 = getelementptr inbounds i8, ptr %13, i64 -40
  %54 = load i64, ptr %53, align 8
  %55 = icmp eq i64 %54, 0
  br i1 %55, label %58, label %56

56:
  %57 = getelementptr inbounds i8, ptr %13, i64 -6
  store i8 0, ptr %57, align 2
  br label %58

58:
  %59 = load ptr, ptr %4, align 8
  %60 = icmp ugt ptr %14, %59
  br i1 %60, label %12, label %11
}

define void @looptree_cuda_new(ptr noundef %0, ptr noundef %1, ptr noundef %2) local_unnamed_addr nounwind {
  %4 = load i64, ptr @looptree.cuda.key, align 8
  %5 = tail call ptr @pthread_getspecific(i64 noundef %4) nobuiltin nounwind
  %6 = icmp ne ptr %1, null
  %7 = icmp ult ptr %1, %2
  %8 = and i1 %6, %7
  br i1 %8, label %9, label %53

9:
  %10 = getelementptr inbounds i8, ptr %5, i64 16
  %11 = load i64, ptr %10, align 8
  %12 = getelementptr inbounds i8, ptr %5, i64 24
  %13 = load i64, ptr %12, align 8
  %14 = icmp eq i64 %11, %13
  br i1 %14, label %18, label %15

15:
  %16 = getelementptr inbounds i8, ptr %5, i64 8
  %17 = load ptr, ptr %16, align 8
  br label %36

18:
  %19 = shl i64 %11, 7
  %20 = tail call ptr @malloc(i64 noundef %19) nobuiltin nounwind
  %21 = icmp eq ptr %20, null
  br i1 %21, label %35, label %22

22:
  %23 = getelementptr inbounds i8, ptr %5, i64 8
  %24 = load ptr, ptr %23, align 8
  %25 = load i64, ptr %10, align 8
  %26 = shl i64 %25, 6
  tail call void @llvm.memcpy.p0.p0.i64(ptr nonnull align 8 %20, ptr align 8 %24, i64 %26, i1 false)
  %27 = load ptr, ptr %23, align 8
  %28 = getelementptr inbounds i8, ptr %5, i64 48
  %29 = icmp eq ptr %27, %28
  br i1 %29, label %31, label %30

30:
  tail call void @free(ptr noundef %27) nobuiltin nounwind
  br label %31

31:
  store ptr %20, ptr %23, align 8
  %32 = load i64, ptr %12, align 8
  %33 = shl nsw i64 %32, 1
  store i64 %33, ptr %12, align 8
  %34 = load i64, ptr %10, align 8
  br label %36

35:
  tail call void @looptree_fail(ptr noundef %0, ptr noundef nonnull @looptree.cuda..str.1, i64 noundef 0, i64 noundef 0) nobuiltin nounwind
  br label %53

36:
  %37 = phi i64 [ %11, %15 ], [ %34, %31 ]
  %38 = phi ptr [ %17, %15 ], [ %20, %31 ]
  %39 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %38, i64 %37
  store ptr %1, ptr %39, align 8
  %40 = getelementptr inbounds i8, ptr %39, i64 8
  store ptr %2, ptr %40, align 8
  %41 = getelementptr inbounds i8, ptr %39, i64 16
  store i64 0, ptr %41, align 8
  %42 = getelementptr inbounds i8, ptr %39, i64 24
  store i64 1, ptr %42, align 8
  %43 = getelementptr inbounds i8, ptr %39, i64 32
  store ptr null, ptr %43, align 8
  %44 = getelementptr inbounds i8, ptr %39, i64 40
  store i64 0, ptr %44, align 8
  %45 = getelementptr inbounds i8, ptr %39, i64 48
  store i64 0, ptr %45, align 8
  %46 = getelementptr inbounds i8, ptr %39, i64 56
  store i8 0, ptr %46, align 8
  %47 = getelementptr inbounds i8, ptr %39, i64 57
  store i8 0, ptr %47, align 1
  %48 = getelementptr inbounds i8, ptr %39, i64 58
  store i8 0, ptr %48, align 2
  %49 = getelementptr inbounds i8, ptr %39, i64 59
  store i8 0, ptr %49, align 1
  %50 = getelementptr inbounds i8, ptr %39, i64 60
  store i8 0, ptr %50, align 4
  %51 = load i64, ptr %10, align 8
  %52 = add nsw i64 %51, 1
  store i64 %52, ptr %10, align 8
  br label %53

53:
  ret void
}

define void @looptree_cuda_free(ptr noundef %0, ptr noundef readnone %1, ptr noundef readnone %2, ptr noundef readnone %3) local_unnamed_addr nounwind {
  %5 = load i64, ptr @looptree.cuda.key, align 8
  %6 = tail call ptr @pthread_getspecific(i64 noundef %5) nobuiltin nounwind
  %7 = icmp eq ptr %1, null
  br i1 %7, label %65, label %8

8:
  %9 = getelementptr inbounds i8, ptr %6, i64 8
  %10 = getelementptr inbounds i8, ptr %6, i64 16
  %11 = load i64, ptr %10, align 8
  %12 = icmp sgt i64 %11, 0
  br i1 %12, label %13, label %65

13:
  %14 = load ptr, ptr %9, align 8
  %15 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %14, i64 %11
  %16 = getelementptr inbounds i8, ptr %1, i64 1
  %17 = icmp ugt ptr %16, %3
  %18 = select i1 %17, ptr %16, ptr %3
  %19 = icmp ult ptr %1, %2
  %20 = select i1 %19, ptr %1, ptr %2
  %21 = icmp ult ptr %20, %18
  br label %22

22:
  %23 = phi ptr [ %14, %13 ], [ %63, %62 ]
  %24 = phi ptr [ %15, %13 ], [ %25, %62 ]
  %25 = getelementptr inbounds i8, ptr %24, i64 -64
  %26 = load ptr, ptr %25, align 8
  %27 = icmp ult ptr %26, %18
  br i1 %27, label %28, label %62

28:
  %29 = getelementptr inbounds i8, ptr %24, i64 -56
  %30 = load ptr, ptr %29, align 8
  %31 = icmp ult ptr %20, %30
  %32 = and i1 %21, %31
  br i1 %32, label %33, label %62

33:
  %34 = getelementptr inbounds i8, ptr %24, i64 -16
  %35 = load i64, ptr %34, align 8
  %36 = icmp eq i64 %35, 0
  br i1 %36, label %56, label %37

37:
  %38 = load ptr, ptr %6, align 8
  %39 = load ptr, ptr %38, align 8
  %40 = getelementptr inbounds i8, ptr %39, i64 24
  %41 = load ptr, ptr %40, align 8
  %42 = getelementptr inbounds i8, ptr %38, i64 24
  %43 = load ptr, ptr %42, align 8
  %44 = tail call i32 %41(i64 noundef %35, ptr noundef %43) nobuiltin nounwind
  %45 = icmp eq i32 %44, 0
  br i1 %45, label %56, label %46

46:
  %47 = load ptr, ptr %6, align 8
  %48 = getelementptr inbounds i8, ptr %47, i64 96
  %49 = load i64, ptr %48, align 8
  %50 = icmp eq i64 %49, 0
  %51 = zext i32 %44 to i64
  br i1 %50, label %52, label %55

52:
  store i64 %51, ptr %48, align 8
  %53 = load ptr, ptr %6, align 8
  %54 = getelementptr inbounds i8, ptr %53, i64 104
  store i64 3, ptr %54, align 8
  br label %55

55:
  tail call void @looptree_fail(ptr noundef %0, ptr noundef nonnull @looptree.cuda..str.2, i64 noundef %51, i64 noundef 0) nobuiltin nounwind
  br label %56

56:
  %57 = load ptr, ptr %9, align 8
  %58 = load i64, ptr %10, align 8
  %59 = add nsw i64 %58, -1
  store i64 %59, ptr %10, align 8
  %60 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %57, i64 %59
  tail call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(64) %25, ptr noundef nonnull align 8 dereferenceable(64) %60, i64 64, i1 false)
  %61 = load ptr, ptr %9, align 8
  br label %62

62:
  %63 = phi ptr [ %61, %56 ], [ %23, %28 ], [ %23, %22 ]
  %64 = icmp ugt ptr %25, %63
  br i1 %64, label %22, label %65

65:
  ret void
}

define void @looptree_cuda_read_cell(ptr noundef %0, ptr noundef %1, ptr noundef %2) local_unnamed_addr nounwind {
  %4 = load i64, ptr @looptree.cuda.key, align 8
  %5 = tail call ptr @pthread_getspecific(i64 noundef %4) nobuiltin nounwind
  %6 = getelementptr inbounds i8, ptr %5, i64 8
  %7 = getelementptr inbounds i8, ptr %5, i64 16
  %8 = load i64, ptr %7, align 8
  %9 = icmp sgt i64 %8, 0
  br i1 %9, label %10, label %18

10:
  %11 = load ptr, ptr %6, align 8
  %12 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %11, i64 %8
  %13 = icmp ult ptr %1, %2
  %14 = getelementptr inbounds i8, ptr %5, i64 41
  %15 = ptrtoint ptr %1 to i64
  %16 = ptrtoint ptr %2 to i64
  %17 = sub i64 %16, %15
  br label %19

18:
  ret void

19:
  %20 = phi ptr [ %11, %10 ], [ %39, %38 ]
  %21 = phi ptr [ %12, %10 ], [ %22, %38 ]
  %22 = getelementptr inbounds i8, ptr %21, i64 -64
  %23 = load ptr, ptr %22, align 8
  %24 = icmp ult ptr %23, %2
  br i1 %24, label %25, label %38

25:
  %26 = getelementptr inbounds i8, ptr %21, i64 -56
  %27 = load ptr, ptr %26, align 8
  %28 = icmp ugt ptr %27, %1
  %29 = and i1 %13, %28
  br i1 %29, label %30, label %38

30:
  %31 = getelementptr inbounds i8, ptr %21, i64 -7
  %32 = load i8, ptr %31, align 1
  %33 = trunc nuw i8 %32 to i1
  br i1 %33, label %38, label %34

34:
  %35 = getelementptr inbounds i8, ptr %21, i64 -6
  %36 = load i8, ptr %35, align 2
  %37 = trunc nuw i8 %36 to i1
  br i1 %37, label %41, label %38

38:
  %39 = phi ptr [ %20, %19 ], [ %20, %25 ], [ %80, %79 ], [ %20, %30 ], [ %20, %34 ]
  %40 = icmp ugt ptr %22, %39
  br i1 %40, label %19, label %18

41:
  %42 = getelementptr inbounds i8, ptr %21, i64 -4
  %43 = load i8, ptr %42, align 4
  %44 = trunc nuw i8 %43 to i1
  %45 = ptrtoint ptr %27 to i64
  %46 = ptrtoint ptr %23 to i64
  %47 = sub i64 %45, %46
  %48 = icmp slt i64 %47, 65537
  %49 = and i1 %48, %44
  br i1 %49, label %50, label %52

50:
  %51 = tail call fastcc zeroext i1 @looptree.cuda.to_host(ptr noundef nonnull %5, ptr noundef %0, ptr noundef nonnull %22) nobuiltin
  br label %79

52:
  store i8 1, ptr %14, align 1
  %53 = load ptr, ptr %5, align 8
  %54 = load ptr, ptr %53, align 8
  %55 = getelementptr inbounds i8, ptr %54, i64 40
  %56 = load ptr, ptr %55, align 8
  %57 = getelementptr inbounds i8, ptr %21, i64 -48
  %58 = load i64, ptr %57, align 8
  %59 = load ptr, ptr %22, align 8
  %60 = ptrtoint ptr %59 to i64
  %61 = add i64 %58, %15
  %62 = sub i64 %61, %60
  %63 = getelementptr inbounds i8, ptr %53, i64 24
  %64 = load ptr, ptr %63, align 8
  %65 = tail call i32 %56(ptr noundef %1, i64 noundef %62, i64 noundef %17, ptr noundef %64) nobuiltin nounwind
  %66 = icmp eq i32 %65, 0
  br i1 %66, label %77, label %67

67:
  %68 = load ptr, ptr %5, align 8
  %69 = getelementptr inbounds i8, ptr %68, i64 96
  %70 = load i64, ptr %69, align 8
  %71 = icmp eq i64 %70, 0
  %72 = zext i32 %65 to i64
  br i1 %71, label %73, label %76

73:
  store i64 %72, ptr %69, align 8
  %74 = load ptr, ptr %5, align 8
  %75 = getelementptr inbounds i8, ptr %74, i64 104
  store i64 5, ptr %75, align 8
  br label %76

76:
  tail call void @looptree_fail(ptr noundef %0, ptr noundef nonnull @looptree.cuda..str.2, i64 noundef %72, i64 noundef 0) nobuiltin nounwind
  br label %79

77:
  %78 = tail call fastcc zeroext i1 @looptree.cuda.wait(ptr noundef nonnull %5, ptr noundef %0) nobuiltin
  br label %79

79:
  store i8 1, ptr %42, align 4
  %80 = load ptr, ptr %6, align 8
  br label %38
}

define internal fastcc noundef zeroext i1 @looptree.cuda.to_host(ptr nocapture noundef %0, ptr noundef %1, ptr nocapture noundef %2) unnamed_addr nounwind {
  %4 = getelementptr inbounds i8, ptr %2, i64 8
  %5 = load ptr, ptr %4, align 8
  %6 = load ptr, ptr %2, align 8
  %7 = ptrtoint ptr %5 to i64
  %8 = ptrtoint ptr %6 to i64
  %9 = sub i64 %7, %8
  %10 = getelementptr inbounds i8, ptr %2, i64 57
  %11 = load i8, ptr %10, align 1
  %12 = trunc nuw i8 %11 to i1
  br i1 %12, label %17, label %13

13:
  %14 = getelementptr inbounds i8, ptr %2, i64 58
  %15 = load i8, ptr %14, align 2
  %16 = trunc nuw i8 %15 to i1
  br i1 %16, label %18, label %17

17:
  store i8 1, ptr %10, align 1
  br label %159

18:
  %19 = icmp ugt i64 %9, 65536
  %20 = zext i1 %19 to i64
  %21 = load ptr, ptr %0, align 8
  %22 = getelementptr inbounds i8, ptr %21, i64 112
  %23 = load i64, ptr %22, align 8
  %24 = or i64 %23, %20
  store i64 %24, ptr %22, align 8
  %25 = getelementptr inbounds i8, ptr %2, i64 40
  %26 = load i64, ptr %25, align 8
  %27 = icmp eq i64 %26, 0
  br i1 %27, label %38, label %28

28:
  %29 = getelementptr inbounds i8, ptr %2, i64 16
  %30 = load i64, ptr %29, align 8
  %31 = icmp eq i64 %30, 0
  br i1 %31, label %36, label %32

32:
  %33 = getelementptr inbounds i8, ptr %2, i64 48
  %34 = load i64, ptr %33, align 8
  %35 = icmp eq i64 %34, 0
  br i1 %35, label %38, label %36

36:
  %37 = tail call ptr @malloc(i64 noundef %9) nobuiltin nounwind
  br label %40

38:
  %39 = load ptr, ptr %2, align 8
  br label %40

40:
  %41 = phi i1 [ true, %36 ], [ false, %38 ]
  %42 = phi ptr [ %37, %36 ], [ %39, %38 ]
  %43 = icmp eq ptr %42, null
  br i1 %43, label %44, label %45

44:
  tail call void @looptree_fail(ptr noundef %1, ptr noundef nonnull @looptree.cuda..str.1, i64 noundef 0, i64 noundef 0) nobuiltin nounwind
  br label %159

45:
  %46 = getelementptr inbounds i8, ptr %0, i64 41
  store i8 1, ptr %46, align 1
  %47 = load ptr, ptr %0, align 8
  %48 = load ptr, ptr %47, align 8
  %49 = getelementptr inbounds i8, ptr %48, i64 40
  %50 = load ptr, ptr %49, align 8
  %51 = getelementptr inbounds i8, ptr %2, i64 16
  %52 = load i64, ptr %51, align 8
  %53 = getelementptr inbounds i8, ptr %47, i64 24
  %54 = load ptr, ptr %53, align 8
  %55 = tail call i32 %50(ptr noundef nonnull %42, i64 noundef %52, i64 noundef %9, ptr noundef %54) nobuiltin nounwind
  %56 = icmp eq i32 %55, 0
  br i1 %56, label %67, label %57

57:
  %58 = load ptr, ptr %0, align 8
  %59 = getelementptr inbounds i8, ptr %58, i64 96
  %60 = load i64, ptr %59, align 8
  %61 = icmp eq i64 %60, 0
  %62 = zext i32 %55 to i64
  br i1 %61, label %63, label %66

63:
  store i64 %62, ptr %59, align 8
  %64 = load ptr, ptr %0, align 8
  %65 = getelementptr inbounds i8, ptr %64, i64 104
  store i64 5, ptr %65, align 8
  br label %66

66:
  tail call void @looptree_fail(ptr noundef %1, ptr noundef nonnull @looptree.cuda..str.2, i64 noundef %62, i64 noundef 0) nobuiltin nounwind
  br label %69

67:
  %68 = tail call fastcc zeroext i1 @looptree.cuda.wait(ptr noundef nonnull %0, ptr noundef %1) nobuiltin
  br label %69

69:
  %70 = phi i1 [ false, %66 ], [ %68, %67 ]
  %71 = load ptr, ptr %0, align 8
  %72 = getelementptr inbounds i8, ptr %71, i64 96
  %73 = load i64, ptr %72, align 8
  %74 = icmp eq i64 %73, 0
  %75 = zext i1 %74 to i8
  store i8 %75, ptr %10, align 1
  br i1 %41, label %76, label %159

76:
  %77 = getelementptr inbounds i8, ptr %2, i64 32
  %78 = load i8, ptr %10, align 1
  %79 = trunc nuw i8 %78 to i1
  br i1 %79, label %80, label %158

80:
  %81 = phi i64 [ %155, %154 ], [ 0, %76 ]
  %82 = load i64, ptr %25, align 8
  %83 = icmp slt i64 %81, %82
  br i1 %83, label %84, label %158

84:
  %85 = load ptr, ptr %77, align 8
  %86 = getelementptr inbounds %looptree.cuda.struct.Part, ptr %85, i64 %81
  %87 = load ptr, ptr %86, align 1
  %88 = getelementptr inbounds i8, ptr %86, i64 8
  %89 = load i64, ptr %88, align 1
  %90 = getelementptr inbounds i8, ptr %86, i64 16
  %91 = load i64, ptr %90, align 1
  %92 = getelementptr inbounds i8, ptr %86, i64 24
  %93 = load ptr, ptr %92, align 1
  %94 = getelementptr inbounds i8, ptr %86, i64 32
  %95 = load ptr, ptr %94, align 1
  %96 = icmp eq i64 %91, 0
  br i1 %96, label %115, label %97

97:
  %98 = getelementptr i8, ptr %95, i64 -8
  br label %99

99:
  %100 = phi i64 [ %89, %97 ], [ %109, %105 ]
  %101 = phi i64 [ %91, %97 ], [ %106, %105 ]
  %102 = getelementptr i64, ptr %98, i64 %101
  %103 = load i64, ptr %102, align 8
  %104 = icmp eq i64 %103, %100
  br i1 %104, label %105, label %111

105:
  %106 = add nsw i64 %101, -1
  %107 = getelementptr inbounds i64, ptr %93, i64 %106
  %108 = load i64, ptr %107, align 8
  %109 = mul nsw i64 %108, %100
  %110 = icmp eq i64 %106, 0
  br i1 %110, label %115, label %99

111:
  %112 = icmp sgt i64 %101, 0
  br i1 %112, label %121, label %115

113:
  %114 = icmp slt i64 %126, 1
  br i1 %114, label %154, label %115

115:
  %116 = phi i64 [ %89, %84 ], [ %100, %113 ], [ %100, %111 ], [ %109, %105 ]
  %117 = phi i64 [ 1, %84 ], [ %126, %113 ], [ 1, %111 ], [ 1, %105 ]
  %118 = phi i64 [ 0, %84 ], [ %101, %113 ], [ %101, %111 ], [ 0, %105 ]
  %119 = phi i1 [ false, %84 ], [ true, %113 ], [ false, %111 ], [ false, %105 ]
  %120 = ptrtoint ptr %87 to i64
  br label %129

121:
  %122 = phi i64 [ %127, %121 ], [ 0, %111 ]
  %123 = phi i64 [ %126, %121 ], [ 1, %111 ]
  %124 = getelementptr inbounds i64, ptr %93, i64 %122
  %125 = load i64, ptr %124, align 8
  %126 = mul nsw i64 %125, %123
  %127 = add nuw nsw i64 %122, 1
  %128 = icmp eq i64 %127, %101
  br i1 %128, label %113, label %121

129:
  %130 = phi i64 [ 0, %115 ], [ %152, %148 ]
  %131 = load ptr, ptr %2, align 8
  %132 = ptrtoint ptr %131 to i64
  %133 = sub i64 %120, %132
  br i1 %119, label %134, label %148

134:
  %135 = phi i64 [ %146, %134 ], [ %130, %129 ]
  %136 = phi i64 [ %138, %134 ], [ %118, %129 ]
  %137 = phi i64 [ %145, %134 ], [ %133, %129 ]
  %138 = add nsw i64 %136, -1
  %139 = getelementptr inbounds i64, ptr %93, i64 %138
  %140 = load i64, ptr %139, align 8
  %141 = srem i64 %135, %140
  %142 = getelementptr inbounds i64, ptr %95, i64 %138
  %143 = load i64, ptr %142, align 8
  %144 = mul nsw i64 %143, %141
  %145 = add nsw i64 %144, %137
  %146 = sdiv i64 %135, %140
  %147 = icmp sgt i64 %136, 1
  br i1 %147, label %134, label %148

148:
  %149 = phi i64 [ %133, %129 ], [ %145, %134 ]
  %150 = getelementptr inbounds i8, ptr %131, i64 %149
  %151 = getelementptr inbounds i8, ptr %42, i64 %149
  tail call void @llvm.memcpy.p0.p0.i64(ptr align 1 %150, ptr nonnull readonly align 1 %151, i64 %116, i1 false)
  %152 = add nuw nsw i64 %130, 1
  %153 = icmp eq i64 %152, %117
  br i1 %153, label %154, label %129

154:
  %155 = add nuw nsw i64 %81, 1
  %156 = load i8, ptr %10, align 1
  %157 = trunc nuw i8 %156 to i1
  br i1 %157, label %80, label %158

158:
  tail call void @free(ptr noundef nonnull %42) nobuiltin nounwind
  br label %159

159:
  %160 = phi i1 [ true, %17 ], [ false, %44 ], [ %70, %158 ], [ %70, %69 ]
  ret i1 %160
}

define void @looptree_cuda_wrote_cell(ptr noundef %0, ptr noundef %1, ptr noundef %2) local_unnamed_addr nounwind {
  %4 = alloca i32, align 4
  %5 = load i64, ptr @looptree.cuda.key, align 8
  %6 = tail call ptr @pthread_getspecific(i64 noundef %5) nobuiltin nounwind
  %7 = getelementptr inbounds i8, ptr %6, i64 8
  %8 = getelementptr inbounds i8, ptr %6, i64 16
  %9 = load i64, ptr %8, align 8
  %10 = icmp sgt i64 %9, 0
  br i1 %10, label %11, label %95

11:
  %12 = load ptr, ptr %7, align 8
  %13 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %12, i64 %9
  %14 = icmp ult ptr %1, %2
  %15 = ptrtoint ptr %2 to i64
  %16 = getelementptr inbounds i8, ptr %6, i64 41
  br label %17

17:
  %18 = phi ptr [ %13, %11 ], [ %19, %92 ]
  %19 = getelementptr inbounds i8, ptr %18, i64 -64
  %20 = load ptr, ptr %19, align 8
  %21 = icmp ult ptr %20, %2
  br i1 %21, label %22, label %92

22:
  %23 = getelementptr inbounds i8, ptr %18, i64 -56
  %24 = load ptr, ptr %23, align 8
  %25 = icmp ugt ptr %24, %1
  %26 = and i1 %14, %25
  br i1 %26, label %27, label %92

27:
  %28 = getelementptr inbounds i8, ptr %18, i64 -6
  %29 = load i8, ptr %28, align 2
  %30 = trunc nuw i8 %29 to i1
  br i1 %30, label %33, label %31

31:
  %32 = getelementptr inbounds i8, ptr %18, i64 -7
  store i8 1, ptr %32, align 1
  br label %92

33:
  %34 = getelementptr inbounds i8, ptr %18, i64 -48
  br label %35

35:
  %36 = phi ptr [ %1, %33 ], [ %80, %79 ]
  %37 = load i64, ptr %34, align 8
  %38 = load ptr, ptr %19, align 8
  %39 = ptrtoint ptr %36 to i64
  %40 = ptrtoint ptr %38 to i64
  %41 = sub i64 %39, %40
  %42 = add i64 %41, %37
  store i32 0, ptr %4, align 4
  %43 = and i64 %42, 3
  %44 = icmp ne i64 %43, 0
  %45 = sub i64 %15, %39
  %46 = icmp slt i64 %45, 4
  %47 = or i1 %46, %44
  %48 = select i1 %47, i64 1, i64 4
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 4 dereferenceable(1) %4, ptr noundef nonnull align 1 dereferenceable(1) %36, i64 %48, i1 false)
  store i8 1, ptr %16, align 1
  %49 = load ptr, ptr %6, align 8
  %50 = load ptr, ptr %49, align 8
  %51 = getelementptr inbounds i8, ptr %49, i64 24
  %52 = load ptr, ptr %51, align 8
  br i1 %47, label %53, label %66

53:
  %54 = getelementptr inbounds i8, ptr %50, i64 48
  %55 = load ptr, ptr %54, align 8
  %56 = load i8, ptr %36, align 1
  %57 = tail call i32 %55(i64 noundef %42, i8 noundef zeroext %56, i64 noundef 1, ptr noundef %52) nobuiltin nounwind
  %58 = icmp eq i32 %57, 0
  br i1 %58, label %79, label %59

59:
  %60 = load ptr, ptr %6, align 8
  %61 = getelementptr inbounds i8, ptr %60, i64 96
  %62 = load i64, ptr %61, align 8
  %63 = icmp eq i64 %62, 0
  %64 = zext i32 %57 to i64
  br i1 %63, label %65, label %90

65:
  store i64 %64, ptr %61, align 8
  br label %85

66:
  %67 = getelementptr inbounds i8, ptr %50, i64 56
  %68 = load ptr, ptr %67, align 8
  %69 = load i32, ptr %4, align 4
  %70 = tail call i32 %68(i64 noundef %42, i32 noundef %69, i64 noundef 1, ptr noundef %52) nobuiltin nounwind
  %71 = icmp eq i32 %70, 0
  br i1 %71, label %79, label %72

72:
  %73 = load ptr, ptr %6, align 8
  %74 = getelementptr inbounds i8, ptr %73, i64 96
  %75 = load i64, ptr %74, align 8
  %76 = icmp eq i64 %75, 0
  %77 = zext i32 %70 to i64
  br i1 %76, label %78, label %90

78:
  store i64 %77, ptr %74, align 8
  br label %85

79:
  %80 = getelementptr inbounds i8, ptr %36, i64 %48
  %81 = load i8, ptr %28, align 2
  %82 = trunc nuw i8 %81 to i1
  %83 = icmp ult ptr %80, %2
  %84 = select i1 %82, i1 %83, i1 false
  br i1 %84, label %35, label %92

85:
  %86 = phi i64 [ 7, %78 ], [ 6, %65 ]
  %87 = phi i64 [ %77, %78 ], [ %64, %65 ]
  %88 = load ptr, ptr %6, align 8
  %89 = getelementptr inbounds i8, ptr %88, i64 104
  store i64 %86, ptr %89, align 8
  br label %90

90:
  %91 = phi i64 [ %64, %59 ], [ %77, %72 ], [ %87, %85 ]
  tail call void @looptree_fail(ptr noundef %0, ptr noundef nonnull @looptree.cuda..str.2, i64 noundef %91, i64 noundef 0) nobuiltin nounwind
  br label %95

92:
  %93 = load ptr, ptr %7, align 8
  %94 = icmp ugt ptr %19, %93
  br i1 %94, label %17, label %95

95:
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr noalias nocapture writeonly, ptr noalias nocapture readonly, i64, i1 immarg) mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)

define void @looptree_cuda_need(ptr noundef %0, i64 noundef %1, ptr noundef %2, ptr noundef %3) local_unnamed_addr nounwind {
  %5 = load i64, ptr @looptree.cuda.key, align 8
  %6 = tail call ptr @pthread_getspecific(i64 noundef %5) nobuiltin nounwind
  %7 = icmp eq i64 %1, 0
  %8 = icmp eq ptr %2, %3
  %9 = or i1 %7, %8
  br i1 %9, label %149, label %10

10:
  %11 = load atomic ptr, ptr %0 seq_cst, align 8
  %12 = icmp eq ptr %11, null
  br i1 %12, label %13, label %149

13:
  %14 = getelementptr inbounds i8, ptr %6, i64 8
  %15 = load ptr, ptr %14, align 8
  %16 = getelementptr inbounds i8, ptr %6, i64 16
  %17 = load i64, ptr %16, align 8
  %18 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %15, i64 %17
  %19 = icmp sgt i64 %17, 0
  br i1 %19, label %20, label %102

20:
  %21 = phi ptr [ %29, %28 ], [ %15, %13 ]
  %22 = load ptr, ptr %21, align 8
  %23 = icmp ugt ptr %22, %2
  br i1 %23, label %28, label %24

24:
  %25 = getelementptr inbounds i8, ptr %21, i64 8
  %26 = load ptr, ptr %25, align 8
  %27 = icmp ugt ptr %26, %2
  br i1 %27, label %31, label %28

28:
  %29 = getelementptr inbounds i8, ptr %21, i64 64
  %30 = icmp ult ptr %29, %18
  br i1 %30, label %20, label %33

31:
  %32 = icmp ult ptr %26, %3
  br i1 %32, label %33, label %147

33:
  %34 = icmp ult ptr %2, %3
  br label %35

35:
  %36 = phi ptr [ %18, %33 ], [ %39, %95 ]
  %37 = phi ptr [ %2, %33 ], [ %97, %95 ]
  %38 = phi ptr [ %3, %33 ], [ %96, %95 ]
  %39 = getelementptr inbounds i8, ptr %36, i64 -64
  %40 = load ptr, ptr %39, align 8
  %41 = icmp ult ptr %40, %3
  br i1 %41, label %42, label %95

42:
  %43 = getelementptr inbounds i8, ptr %36, i64 -56
  %44 = load ptr, ptr %43, align 8
  %45 = icmp ugt ptr %44, %2
  %46 = and i1 %34, %45
  br i1 %46, label %47, label %95

47:
  %48 = getelementptr inbounds i8, ptr %36, i64 -8
  %49 = load i8, ptr %48, align 8
  %50 = trunc nuw i8 %49 to i1
  br i1 %50, label %51, label %52

51:
  tail call void @looptree_fail(ptr noundef nonnull %0, ptr noundef nonnull @looptree.cuda..str, i64 noundef 0, i64 noundef 0) nobuiltin nounwind
  br label %149

52:
  %53 = icmp ult ptr %37, %40
  %54 = select i1 %53, ptr %37, ptr %40
  %55 = icmp ugt ptr %38, %44
  %56 = select i1 %55, ptr %38, ptr %44
  %57 = tail call fastcc zeroext i1 @looptree.cuda.to_host(ptr noundef nonnull %6, ptr noundef nonnull %0, ptr noundef nonnull %39) nobuiltin
  br i1 %57, label %58, label %149

58:
  %59 = load i8, ptr %48, align 8
  %60 = trunc nuw i8 %59 to i1
  br i1 %60, label %89, label %61

61:
  %62 = getelementptr inbounds i8, ptr %36, i64 -16
  %63 = load i64, ptr %62, align 8
  %64 = icmp eq i64 %63, 0
  br i1 %64, label %84, label %65

65:
  %66 = load ptr, ptr %6, align 8
  %67 = load ptr, ptr %66, align 8
  %68 = getelementptr inbounds i8, ptr %67, i64 24
  %69 = load ptr, ptr %68, align 8
  %70 = getelementptr inbounds i8, ptr %66, i64 24
  %71 = load ptr, ptr %70, align 8
  %72 = tail call i32 %69(i64 noundef %63, ptr noundef %71) nobuiltin nounwind
  %73 = icmp eq i32 %72, 0
  br i1 %73, label %84, label %74

74:
  %75 = load ptr, ptr %6, align 8
  %76 = getelementptr inbounds i8, ptr %75, i64 96
  %77 = load i64, ptr %76, align 8
  %78 = icmp eq i64 %77, 0
  %79 = zext i32 %72 to i64
  br i1 %78, label %80, label %83

80:
  store i64 %79, ptr %76, align 8
  %81 = load ptr, ptr %6, align 8
  %82 = getelementptr inbounds i8, ptr %81, i64 104
  store i64 3, ptr %82, align 8
  br label %83

83:
  tail call void @looptree_fail(ptr noundef nonnull %0, ptr noundef nonnull @looptree.cuda..str.2, i64 noundef %79, i64 noundef 0) nobuiltin nounwind
  br label %84

84:
  %85 = load ptr, ptr %14, align 8
  %86 = load i64, ptr %16, align 8
  %87 = add nsw i64 %86, -1
  store i64 %87, ptr %16, align 8
  %88 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %85, i64 %87
  tail call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(64) %39, ptr noundef nonnull align 8 dereferenceable(64) %88, i64 64, i1 false)
  br label %95

89:
  %90 = getelementptr inbounds i8, ptr %36, i64 -40
  %91 = load i64, ptr %90, align 8
  %92 = icmp eq i64 %91, 0
  br i1 %92, label %95, label %93

93:
  %94 = getelementptr inbounds i8, ptr %36, i64 -6
  store i8 0, ptr %94, align 2
  br label %95

95:
  %96 = phi ptr [ %38, %42 ], [ %38, %35 ], [ %56, %84 ], [ %56, %89 ], [ %56, %93 ]
  %97 = phi ptr [ %37, %42 ], [ %37, %35 ], [ %54, %84 ], [ %54, %89 ], [ %54, %93 ]
  %98 = load ptr, ptr %14, align 8
  %99 = icmp ugt ptr %39, %98
  br i1 %99, label %35, label %100

100:
  %101 = load i64, ptr %16, align 8
  br label %102

102:
  %103 = phi ptr [ %98, %100 ], [ %15, %13 ]
  %104 = phi i64 [ %101, %100 ], [ %17, %13 ]
  %105 = phi ptr [ %96, %100 ], [ %3, %13 ]
  %106 = phi ptr [ %97, %100 ], [ %2, %13 ]
  %107 = getelementptr inbounds i8, ptr %6, i64 24
  %108 = load i64, ptr %107, align 8
  %109 = icmp eq i64 %104, %108
  br i1 %109, label %110, label %127

110:
  %111 = shl i64 %104, 7
  %112 = tail call ptr @malloc(i64 noundef %111) nobuiltin nounwind
  %113 = icmp eq ptr %112, null
  br i1 %113, label %126, label %114

114:
  %115 = load ptr, ptr %14, align 8
  %116 = load i64, ptr %16, align 8
  %117 = shl i64 %116, 6
  tail call void @llvm.memcpy.p0.p0.i64(ptr nonnull align 8 %112, ptr align 8 %115, i64 %117, i1 false)
  %118 = load ptr, ptr %14, align 8
  %119 = getelementptr inbounds i8, ptr %6, i64 48
  %120 = icmp eq ptr %118, %119
  br i1 %120, label %122, label %121

121:
  tail call void @free(ptr noundef %118) nobuiltin nounwind
  br label %122

122:
  store ptr %112, ptr %14, align 8
  %123 = load i64, ptr %107, align 8
  %124 = shl nsw i64 %123, 1
  store i64 %124, ptr %107, align 8
  %125 = load i64, ptr %16, align 8
  br label %127

126:
  tail call void @looptree_fail(ptr noundef nonnull %0, ptr noundef nonnull @looptree.cuda..str.1, i64 noundef 0, i64 noundef 0) nobuiltin nounwind
  br label %149

127:
  %128 = phi i64 [ %125, %122 ], [ %104, %102 ]
  %129 = phi ptr [ %112, %122 ], [ %103, %102 ]
  %130 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %129, i64 %128
  store ptr %106, ptr %130, align 8
  %131 = getelementptr inbounds i8, ptr %130, i64 8
  store ptr %105, ptr %131, align 8
  %132 = getelementptr inbounds i8, ptr %130, i64 16
  store i64 0, ptr %132, align 8
  %133 = getelementptr inbounds i8, ptr %130, i64 24
  store i64 1, ptr %133, align 8
  %134 = getelementptr inbounds i8, ptr %130, i64 32
  store ptr null, ptr %134, align 8
  %135 = getelementptr inbounds i8, ptr %130, i64 40
  store i64 0, ptr %135, align 8
  %136 = getelementptr inbounds i8, ptr %130, i64 48
  store i64 0, ptr %136, align 8
  %137 = getelementptr inbounds i8, ptr %130, i64 56
  store i8 0, ptr %137, align 8
  %138 = getelementptr inbounds i8, ptr %130, i64 57
  store i8 1, ptr %138, align 1
  %139 = getelementptr inbounds i8, ptr %130, i64 58
  store i8 0, ptr %139, align 2
  %140 = getelementptr inbounds i8, ptr %130, i64 59
  store i8 1, ptr %140, align 1
  %141 = getelementptr inbounds i8, ptr %130, i64 60
  store i8 0, ptr %141, align 4
  %142 = load ptr, ptr %14, align 8
  %143 = load i64, ptr %16, align 8
  %144 = add nsw i64 %143, 1
  store i64 %144, ptr %16, align 8
  %145 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %142, i64 %143
  %146 = icmp eq ptr %142, null
  br i1 %146, label %149, label %147

147:
  %148 = phi ptr [ %145, %127 ], [ %21, %31 ]
  tail call fastcc void @looptree.cuda.to_device(ptr noundef %6, ptr noundef nonnull %0, ptr noundef nonnull %148) nobuiltin
  br label %149

149:
  ret void
}

declare void @looptree_fail(ptr noundef, ptr noundef, i64 noundef, i64 noundef) local_unnamed_addr

define internal fastcc void @looptree.cuda.to_device(ptr nocapture noundef %0, ptr noundef %1, ptr noundef %2) unnamed_addr nounwind {
  %4 = getelementptr inbounds i8, ptr %2, i64 8
  %5 = load ptr, ptr %4, align 8
  %6 = load ptr, ptr %2, align 8
  %7 = ptrtoint ptr %5 to i64
  %8 = ptrtoint ptr %6 to i64
  %9 = sub i64 %7, %8
  %10 = and i64 %8, 15
  %11 = getelementptr inbounds i8, ptr %2, i64 58
  %12 = load i8, ptr %11, align 2
  %13 = trunc nuw i8 %12 to i1
  br i1 %13, label %168, label %14

14:
  %15 = getelementptr inbounds i8, ptr %2, i64 16
  %16 = load i64, ptr %15, align 8
  %17 = icmp eq i64 %16, 0
  br i1 %17, label %18, label %26

18:
  %19 = getelementptr inbounds i8, ptr %2, i64 48
  %20 = add i64 %9, %10
  %21 = tail call fastcc zeroext i1 @looptree.cuda.allocate(ptr noundef %0, ptr noundef %1, ptr noundef nonnull %19, i64 noundef %20) nobuiltin
  br i1 %21, label %22, label %168

22:
  %23 = load i64, ptr %19, align 8
  %24 = add i64 %23, %10
  store i64 %24, ptr %15, align 8
  %25 = icmp eq i64 %24, 0
  br label %26

26:
  %27 = phi i1 [ %25, %22 ], [ false, %14 ]
  %28 = getelementptr inbounds i8, ptr %2, i64 57
  %29 = load i8, ptr %28, align 1
  %30 = trunc nuw i8 %29 to i1
  br i1 %30, label %32, label %31

31:
  store i8 1, ptr %11, align 2
  br label %168

32:
  %33 = getelementptr inbounds i8, ptr %2, i64 40
  %34 = load i64, ptr %33, align 8
  %35 = icmp eq i64 %34, 0
  %36 = select i1 %35, i1 true, i1 %27
  br i1 %36, label %144, label %37

37:
  %38 = getelementptr inbounds i8, ptr %2, i64 48
  %39 = load i64, ptr %38, align 8
  %40 = icmp eq i64 %39, 0
  br i1 %40, label %41, label %144

41:
  %42 = getelementptr inbounds i8, ptr %2, i64 32
  %43 = getelementptr inbounds i8, ptr %0, i64 41
  %44 = load i64, ptr %33, align 8
  %45 = icmp sgt i64 %44, 0
  br i1 %45, label %46, label %166

46:
  %47 = phi i64 [ %141, %140 ], [ 0, %41 ]
  %48 = load ptr, ptr %42, align 8
  %49 = getelementptr inbounds %looptree.cuda.struct.Part, ptr %48, i64 %47
  %50 = load ptr, ptr %49, align 1
  %51 = getelementptr inbounds i8, ptr %49, i64 8
  %52 = load i64, ptr %51, align 1
  %53 = getelementptr inbounds i8, ptr %49, i64 16
  %54 = load i64, ptr %53, align 1
  %55 = getelementptr inbounds i8, ptr %49, i64 24
  %56 = load ptr, ptr %55, align 1
  %57 = getelementptr inbounds i8, ptr %49, i64 32
  %58 = load ptr, ptr %57, align 1
  %59 = icmp eq i64 %54, 0
  br i1 %59, label %78, label %60

60:
  %61 = getelementptr i8, ptr %58, i64 -8
  br label %62

62:
  %63 = phi i64 [ %52, %60 ], [ %72, %68 ]
  %64 = phi i64 [ %54, %60 ], [ %69, %68 ]
  %65 = getelementptr i64, ptr %61, i64 %64
  %66 = load i64, ptr %65, align 8
  %67 = icmp eq i64 %66, %63
  br i1 %67, label %68, label %74

68:
  %69 = add nsw i64 %64, -1
  %70 = getelementptr inbounds i64, ptr %56, i64 %69
  %71 = load i64, ptr %70, align 8
  %72 = mul nsw i64 %71, %63
  %73 = icmp eq i64 %69, 0
  br i1 %73, label %78, label %62

74:
  %75 = icmp sgt i64 %64, 0
  br i1 %75, label %84, label %78

76:
  %77 = icmp slt i64 %89, 1
  br i1 %77, label %140, label %78

78:
  %79 = phi i64 [ %52, %46 ], [ %63, %76 ], [ %63, %74 ], [ %72, %68 ]
  %80 = phi i64 [ 1, %46 ], [ %89, %76 ], [ 1, %74 ], [ 1, %68 ]
  %81 = phi i64 [ 0, %46 ], [ %64, %76 ], [ %64, %74 ], [ 0, %68 ]
  %82 = phi i1 [ false, %46 ], [ true, %76 ], [ false, %74 ], [ false, %68 ]
  %83 = ptrtoint ptr %50 to i64
  br label %92

84:
  %85 = phi i64 [ %90, %84 ], [ 0, %74 ]
  %86 = phi i64 [ %89, %84 ], [ 1, %74 ]
  %87 = getelementptr inbounds i64, ptr %56, i64 %85
  %88 = load i64, ptr %87, align 8
  %89 = mul nsw i64 %88, %86
  %90 = add nuw nsw i64 %85, 1
  %91 = icmp eq i64 %90, %64
  br i1 %91, label %76, label %84

92:
  %93 = phi i1 [ false, %78 ], [ %138, %136 ]
  %94 = phi i64 [ 0, %78 ], [ %137, %136 ]
  %95 = load ptr, ptr %2, align 8
  %96 = ptrtoint ptr %95 to i64
  %97 = sub i64 %83, %96
  br i1 %82, label %112, label %98

98:
  %99 = phi i64 [ %97, %92 ], [ %123, %112 ]
  store i8 1, ptr %43, align 1
  %100 = load ptr, ptr %0, align 8
  %101 = load ptr, ptr %100, align 8
  %102 = getelementptr inbounds i8, ptr %101, i64 32
  %103 = load ptr, ptr %102, align 8
  %104 = load i64, ptr %15, align 8
  %105 = add i64 %104, %99
  %106 = load ptr, ptr %2, align 8
  %107 = getelementptr inbounds i8, ptr %106, i64 %99
  %108 = getelementptr inbounds i8, ptr %100, i64 24
  %109 = load ptr, ptr %108, align 8
  %110 = tail call i32 %103(i64 noundef %105, ptr noundef %107, i64 noundef %79, ptr noundef %109) nobuiltin nounwind
  %111 = icmp eq i32 %110, 0
  br i1 %111, label %136, label %126

112:
  %113 = phi i64 [ %124, %112 ], [ %94, %92 ]
  %114 = phi i64 [ %116, %112 ], [ %81, %92 ]
  %115 = phi i64 [ %123, %112 ], [ %97, %92 ]
  %116 = add nsw i64 %114, -1
  %117 = getelementptr inbounds i64, ptr %56, i64 %116
  %118 = load i64, ptr %117, align 8
  %119 = srem i64 %113, %118
  %120 = getelementptr inbounds i64, ptr %58, i64 %116
  %121 = load i64, ptr %120, align 8
  %122 = mul nsw i64 %121, %119
  %123 = add nsw i64 %122, %115
  %124 = sdiv i64 %113, %118
  %125 = icmp sgt i64 %114, 1
  br i1 %125, label %112, label %98

126:
  %127 = load ptr, ptr %0, align 8
  %128 = getelementptr inbounds i8, ptr %127, i64 96
  %129 = load i64, ptr %128, align 8
  %130 = icmp eq i64 %129, 0
  %131 = zext i32 %110 to i64
  br i1 %130, label %132, label %135

132:
  store i64 %131, ptr %128, align 8
  %133 = load ptr, ptr %0, align 8
  %134 = getelementptr inbounds i8, ptr %133, i64 104
  store i64 4, ptr %134, align 8
  br label %135

135:
  tail call void @looptree_fail(ptr noundef %1, ptr noundef nonnull @looptree.cuda..str.2, i64 noundef %131, i64 noundef 0) nobuiltin nounwind
  br i1 %93, label %140, label %168

136:
  %137 = add nuw nsw i64 %94, 1
  %138 = icmp uge i64 %137, %80
  %139 = icmp eq i64 %137, %80
  br i1 %139, label %140, label %92

140:
  %141 = add nuw nsw i64 %47, 1
  %142 = load i64, ptr %33, align 8
  %143 = icmp slt i64 %141, %142
  br i1 %143, label %46, label %166

144:
  %145 = getelementptr inbounds i8, ptr %0, i64 41
  store i8 1, ptr %145, align 1
  %146 = load ptr, ptr %0, align 8
  %147 = load ptr, ptr %146, align 8
  %148 = getelementptr inbounds i8, ptr %147, i64 32
  %149 = load ptr, ptr %148, align 8
  %150 = load i64, ptr %15, align 8
  %151 = load ptr, ptr %2, align 8
  %152 = getelementptr inbounds i8, ptr %146, i64 24
  %153 = load ptr, ptr %152, align 8
  %154 = tail call i32 %149(i64 noundef %150, ptr noundef %151, i64 noundef %9, ptr noundef %153) nobuiltin nounwind
  %155 = icmp eq i32 %154, 0
  br i1 %155, label %166, label %156

156:
  %157 = load ptr, ptr %0, align 8
  %158 = getelementptr inbounds i8, ptr %157, i64 96
  %159 = load i64, ptr %158, align 8
  %160 = icmp eq i64 %159, 0
  %161 = zext i32 %154 to i64
  br i1 %160, label %162, label %165

162:
  store i64 %161, ptr %158, align 8
  %163 = load ptr, ptr %0, align 8
  %164 = getelementptr inbounds i8, ptr %163, i64 104
  store i64 4, ptr %164, align 8
  br label %165

165:
  tail call void @looptree_fail(ptr noundef %1, ptr noundef nonnull @looptree.cuda..str.2, i64 noundef %161, i64 noundef 0) nobuiltin nounwind
  br label %168

166:
  store i8 1, ptr %11, align 2
  %167 = tail call fastcc zeroext i1 @looptree.cuda.wait(ptr noundef %0, ptr noundef %1) nobuiltin
  br label %168

168:
  ret void
}

define i64 @looptree_cuda_address(i64 noundef %0, ptr noundef readnone %1, ptr noundef readnone %2, ptr noundef %3, i64 noundef %4) local_unnamed_addr nounwind {
  %6 = icmp ne i64 %0, 0
  %7 = icmp ult ptr %1, %2
  %8 = and i1 %6, %7
  br i1 %8, label %9, label %49

9:
  %10 = load i64, ptr @looptree.cuda.key, align 8
  %11 = tail call ptr @pthread_getspecific(i64 noundef %10) nobuiltin nounwind
  %12 = getelementptr inbounds i8, ptr %11, i64 8
  %13 = load ptr, ptr %12, align 8
  %14 = getelementptr inbounds i8, ptr %11, i64 16
  %15 = load i64, ptr %14, align 8
  %16 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %13, i64 %15
  %17 = icmp sgt i64 %15, 0
  br i1 %17, label %18, label %49

18:
  %19 = phi ptr [ %27, %26 ], [ %13, %9 ]
  %20 = load ptr, ptr %19, align 8
  %21 = icmp ugt ptr %20, %1
  br i1 %21, label %26, label %22

22:
  %23 = getelementptr inbounds i8, ptr %19, i64 8
  %24 = load ptr, ptr %23, align 8
  %25 = icmp ugt ptr %24, %1
  br i1 %25, label %29, label %26

26:
  %27 = getelementptr inbounds i8, ptr %19, i64 64
  %28 = icmp ult ptr %27, %16
  br i1 %28, label %18, label %49

29:
  %30 = getelementptr inbounds i8, ptr %19, i64 58
  %31 = load i8, ptr %30, align 2
  %32 = trunc nuw i8 %31 to i1
  br i1 %32, label %33, label %49

33:
  %34 = icmp eq i64 %4, 0
  br i1 %34, label %42, label %35

35:
  %36 = getelementptr inbounds i8, ptr %19, i64 24
  %37 = load i64, ptr %36, align 8
  %38 = icmp eq i64 %37, 0
  br i1 %38, label %42, label %39

39:
  %40 = getelementptr inbounds i8, ptr %19, i64 60
  store i8 0, ptr %40, align 4
  %41 = getelementptr inbounds i8, ptr %19, i64 57
  store i8 0, ptr %41, align 1
  br label %42

42:
  %43 = getelementptr inbounds i8, ptr %19, i64 16
  %44 = load i64, ptr %43, align 8
  %45 = ptrtoint ptr %3 to i64
  %46 = ptrtoint ptr %20 to i64
  %47 = add i64 %44, %45
  %48 = sub i64 %47, %46
  br label %49

49:
  %50 = phi i64 [ %48, %42 ], [ 0, %29 ], [ 0, %5 ], [ 0, %9 ], [ 0, %26 ]
  ret i64 %50
}

define void @looptree_cuda_start(ptr noundef %0, i64 noundef %1, i64 noundef %2, i64 noundef %3, i64 noundef %4, ptr noundef %5) local_unnamed_addr nounwind {
  %7 = load i64, ptr @looptree.cuda.key, align 8
  %8 = tail call ptr @pthread_getspecific(i64 noundef %7) nobuiltin nounwind
  %9 = load ptr, ptr %8, align 8
  %10 = icmp eq i64 %1, 0
  br i1 %10, label %78, label %11

11:
  %12 = load atomic ptr, ptr %0 seq_cst, align 8
  %13 = icmp eq ptr %12, null
  br i1 %13, label %14, label %78

14:
  %15 = getelementptr inbounds i8, ptr %9, i64 40
  %16 = load ptr, ptr %15, align 8
  %17 = icmp eq ptr %16, null
  br i1 %17, label %42, label %18

18:
  %19 = getelementptr inbounds i8, ptr %8, i64 32
  %20 = load i64, ptr %19, align 8
  %21 = icmp eq i64 %20, 0
  br i1 %21, label %22, label %42

22:
  %23 = tail call fastcc zeroext i1 @looptree.cuda.allocate(ptr noundef nonnull %8, ptr noundef nonnull %0, ptr noundef nonnull %19, i64 noundef 24) nobuiltin
  br i1 %23, label %24, label %78

24:
  %25 = getelementptr inbounds i8, ptr %8, i64 41
  store i8 1, ptr %25, align 1
  %26 = load ptr, ptr %8, align 8
  %27 = load ptr, ptr %26, align 8
  %28 = getelementptr inbounds i8, ptr %27, i64 48
  %29 = load ptr, ptr %28, align 8
  %30 = load i64, ptr %19, align 8
  %31 = getelementptr inbounds i8, ptr %26, i64 24
  %32 = load ptr, ptr %31, align 8
  %33 = tail call i32 %29(i64 noundef %30, i8 noundef zeroext 0, i64 noundef 24, ptr noundef %32) nobuiltin nounwind
  %34 = icmp eq i32 %33, 0
  br i1 %34, label %42, label %35

35:
  %36 = load ptr, ptr %8, align 8
  %37 = getelementptr inbounds i8, ptr %36, i64 96
  %38 = load i64, ptr %37, align 8
  %39 = icmp eq i64 %38, 0
  %40 = zext i32 %33 to i64
  br i1 %39, label %41, label %76

41:
  store i64 %40, ptr %37, align 8
  br label %71

42:
  %43 = getelementptr inbounds i8, ptr %8, i64 32
  %44 = getelementptr inbounds ptr, ptr %5, i64 %4
  store ptr %43, ptr %44, align 8
  %45 = getelementptr inbounds i8, ptr %8, i64 41
  store i8 1, ptr %45, align 1
  %46 = load ptr, ptr %15, align 8
  %47 = icmp ne ptr %46, null
  %48 = getelementptr inbounds i8, ptr %8, i64 40
  %49 = zext i1 %47 to i8
  store i8 %49, ptr %48, align 8
  %50 = load ptr, ptr %8, align 8
  %51 = load ptr, ptr %50, align 8
  %52 = getelementptr inbounds i8, ptr %51, i64 72
  %53 = load ptr, ptr %52, align 8
  %54 = getelementptr inbounds i8, ptr %9, i64 32
  %55 = load ptr, ptr %54, align 8
  %56 = getelementptr inbounds ptr, ptr %55, i64 %2
  %57 = load ptr, ptr %56, align 8
  %58 = trunc i64 %1 to i32
  %59 = trunc i64 %3 to i32
  %60 = getelementptr inbounds i8, ptr %9, i64 24
  %61 = load ptr, ptr %60, align 8
  %62 = tail call i32 %53(ptr noundef %57, i32 noundef %58, i32 noundef 1, i32 noundef 1, i32 noundef %59, i32 noundef 1, i32 noundef 1, i32 noundef 0, ptr noundef %61, ptr noundef %5, ptr noundef null) nobuiltin nounwind
  %63 = icmp eq i32 %62, 0
  br i1 %63, label %78, label %64

64:
  %65 = load ptr, ptr %8, align 8
  %66 = getelementptr inbounds i8, ptr %65, i64 96
  %67 = load i64, ptr %66, align 8
  %68 = icmp eq i64 %67, 0
  %69 = zext i32 %62 to i64
  br i1 %68, label %70, label %76

70:
  store i64 %69, ptr %66, align 8
  br label %71

71:
  %72 = phi i64 [ 9, %70 ], [ 6, %41 ]
  %73 = phi i64 [ %69, %70 ], [ %40, %41 ]
  %74 = load ptr, ptr %8, align 8
  %75 = getelementptr inbounds i8, ptr %74, i64 104
  store i64 %72, ptr %75, align 8
  br label %76

76:
  %77 = phi i64 [ %40, %35 ], [ %69, %64 ], [ %73, %71 ]
  tail call void @looptree_fail(ptr noundef nonnull %0, ptr noundef nonnull @looptree.cuda..str.2, i64 noundef %77, i64 noundef 0) nobuiltin nounwind
  br label %78

78:
  ret void
}

define internal fastcc noundef zeroext i1 @looptree.cuda.allocate(ptr nocapture noundef %0, ptr noundef %1, ptr noundef %2, i64 noundef %3) unnamed_addr nounwind {
  %5 = load ptr, ptr %0, align 8
  %6 = load ptr, ptr %5, align 8
  %7 = getelementptr inbounds i8, ptr %6, i64 16
  %8 = load ptr, ptr %7, align 8
  %9 = getelementptr inbounds i8, ptr %5, i64 16
  %10 = load ptr, ptr %9, align 8
  %11 = getelementptr inbounds i8, ptr %5, i64 24
  %12 = load ptr, ptr %11, align 8
  %13 = tail call i32 %8(ptr noundef %2, i64 noundef %3, ptr noundef %10, ptr noundef %12) nobuiltin nounwind
  %14 = icmp eq i32 %13, 2
  br i1 %14, label %15, label %26

15:
  %16 = getelementptr inbounds i8, ptr %0, i64 41
  store i8 1, ptr %16, align 1
  %17 = tail call fastcc zeroext i1 @looptree.cuda.wait(ptr noundef nonnull %0, ptr noundef %1) nobuiltin
  br i1 %17, label %19, label %18

18:
  store i64 0, ptr %2, align 8
  br label %42

19:
  %20 = load ptr, ptr %5, align 8
  %21 = getelementptr inbounds i8, ptr %20, i64 16
  %22 = load ptr, ptr %21, align 8
  %23 = load ptr, ptr %9, align 8
  %24 = load ptr, ptr %11, align 8
  %25 = tail call i32 %22(ptr noundef %2, i64 noundef %3, ptr noundef %23, ptr noundef %24) nobuiltin nounwind
  br label %26

26:
  %27 = phi i32 [ %25, %19 ], [ %13, %4 ]
  %28 = icmp eq i32 %27, 0
  br i1 %28, label %42, label %29

29:
  store i64 0, ptr %2, align 8
  %30 = icmp eq i32 %27, 2
  br i1 %30, label %41, label %31

31:
  %32 = load ptr, ptr %0, align 8
  %33 = getelementptr inbounds i8, ptr %32, i64 96
  %34 = load i64, ptr %33, align 8
  %35 = icmp eq i64 %34, 0
  %36 = zext i32 %27 to i64
  br i1 %35, label %37, label %40

37:
  store i64 %36, ptr %33, align 8
  %38 = load ptr, ptr %0, align 8
  %39 = getelementptr inbounds i8, ptr %38, i64 104
  store i64 2, ptr %39, align 8
  br label %40

40:
  tail call void @looptree_fail(ptr noundef %1, ptr noundef nonnull @looptree.cuda..str.2, i64 noundef %36, i64 noundef 0) nobuiltin nounwind
  br label %42

41:
  tail call void @looptree_fail(ptr noundef %1, ptr noundef nonnull @looptree.cuda..str.3, i64 noundef %3, i64 noundef 0) nobuiltin nounwind
  br label %42

42:
  %43 = phi i1 [ false, %40 ], [ false, %41 ], [ false, %18 ], [ true, %26 ]
  ret i1 %43
}

define range(i32 0, 2) i32 @looptree_cuda_run(ptr noundef %0, ptr noundef %1) local_unnamed_addr nounwind {
  %3 = alloca { ptr, ptr }, align 8
  %4 = alloca { i64, ptr, i64, i64 }, align 8
  %5 = alloca [5 x i8], align 1
  %6 = alloca %looptree.cuda.struct.State, align 8
  %7 = alloca ptr, align 8
  %8 = load i64, ptr @looptree.cuda.key, align 8
  %9 = tail call ptr @pthread_getspecific(i64 noundef %8) nobuiltin nounwind
  store ptr %0, ptr %6, align 8
  %10 = getelementptr inbounds i8, ptr %6, i64 48
  %11 = getelementptr inbounds i8, ptr %6, i64 8
  store ptr %10, ptr %11, align 8
  %12 = getelementptr inbounds i8, ptr %6, i64 16
  store i64 0, ptr %12, align 8
  %13 = getelementptr inbounds i8, ptr %6, i64 24
  store i64 16, ptr %13, align 8
  %14 = getelementptr inbounds i8, ptr %6, i64 32
  store i64 0, ptr %14, align 8
  %15 = getelementptr inbounds i8, ptr %6, i64 41
  store i8 0, ptr %15, align 1
  %16 = getelementptr inbounds i8, ptr %6, i64 40
  store i8 0, ptr %16, align 8
  %17 = load ptr, ptr %0, align 8
  %18 = load ptr, ptr %17, align 8
  %19 = getelementptr inbounds i8, ptr %0, i64 8
  %20 = load ptr, ptr %19, align 8
  %21 = call i32 %18(ptr noundef %20) nobuiltin nounwind
  %22 = icmp eq i32 %21, 0
  br i1 %22, label %23, label %29

23:
  %24 = getelementptr inbounds i8, ptr %0, i64 72
  %25 = load i64, ptr %24, align 8
  %26 = icmp sgt i64 %25, 0
  br i1 %26, label %27, label %42

27:
  %28 = getelementptr inbounds i8, ptr %0, i64 64
  br label %38

29:
  %30 = load ptr, ptr %6, align 8
  %31 = getelementptr inbounds i8, ptr %30, i64 96
  %32 = load i64, ptr %31, align 8
  %33 = icmp eq i64 %32, 0
  %34 = zext i32 %21 to i64
  br i1 %33, label %35, label %37

35:
  store i64 %34, ptr %31, align 8
  %36 = getelementptr inbounds i8, ptr %30, i64 104
  store i64 0, ptr %36, align 8
  br label %37

37:
  call void @looptree_fail(ptr noundef %1, ptr noundef nonnull @looptree.cuda..str.2, i64 noundef %34, i64 noundef 0) nobuiltin nounwind
  br label %301

38:
  %39 = phi i64 [ 0, %27 ], [ %91, %90 ]
  %40 = load atomic ptr, ptr %1 seq_cst, align 8
  %41 = icmp eq ptr %40, null
  br i1 %41, label %46, label %42

42:
  %43 = load i64, ptr @looptree.cuda.key, align 8
  %44 = call i32 @pthread_setspecific(i64 noundef %43, ptr noundef nonnull %6) nobuiltin nounwind
  %45 = icmp eq i32 %44, 0
  br i1 %45, label %95, label %94

46:
  %47 = load ptr, ptr %28, align 8
  %48 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %47, i64 %39
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(16) %3, ptr noundef nonnull align 8 dereferenceable(16) %48, i64 16, i1 false)
  %49 = getelementptr inbounds i8, ptr %48, i64 16
  %50 = load i64, ptr %49, align 8
  %51 = getelementptr inbounds i8, ptr %48, i64 24
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(32) %4, ptr noundef nonnull align 8 dereferenceable(32) %51, i64 32, i1 false)
  %52 = getelementptr inbounds i8, ptr %48, i64 59
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 1 dereferenceable(5) %5, ptr noundef nonnull align 1 dereferenceable(5) %52, i64 5, i1 false)
  %53 = icmp ne i64 %50, 0
  %54 = zext i1 %53 to i8
  %55 = icmp eq i64 %50, 0
  %56 = zext i1 %55 to i8
  %57 = load i64, ptr %12, align 8
  %58 = load i64, ptr %13, align 8
  %59 = icmp eq i64 %57, %58
  br i1 %59, label %62, label %60

60:
  %61 = load ptr, ptr %11, align 8
  br label %78

62:
  %63 = shl i64 %57, 7
  %64 = call ptr @malloc(i64 noundef %63) nobuiltin nounwind
  %65 = icmp eq ptr %64, null
  br i1 %65, label %77, label %66

66:
  %67 = load ptr, ptr %11, align 8
  %68 = load i64, ptr %12, align 8
  %69 = shl i64 %68, 6
  call void @llvm.memcpy.p0.p0.i64(ptr nonnull align 8 %64, ptr align 8 %67, i64 %69, i1 false)
  %70 = load ptr, ptr %11, align 8
  %71 = icmp eq ptr %70, %10
  br i1 %71, label %73, label %72

72:
  call void @free(ptr noundef %70) nobuiltin nounwind
  br label %73

73:
  store ptr %64, ptr %11, align 8
  %74 = load i64, ptr %13, align 8
  %75 = shl nsw i64 %74, 1
  store i64 %75, ptr %13, align 8
  %76 = load i64, ptr %12, align 8
  br label %78

77:
  call void @looptree_fail(ptr noundef nonnull %1, ptr noundef nonnull @looptree.cuda..str.1, i64 noundef 0, i64 noundef 0) nobuiltin nounwind
  br label %90

78:
  %79 = phi i64 [ %57, %60 ], [ %76, %73 ]
  %80 = phi ptr [ %61, %60 ], [ %64, %73 ]
  %81 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %80, i64 %79
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(16) %81, ptr noundef nonnull align 8 dereferenceable(16) %3, i64 16, i1 false)
  %82 = getelementptr inbounds i8, ptr %81, i64 16
  store i64 %50, ptr %82, align 8
  %83 = getelementptr inbounds i8, ptr %81, i64 24
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(32) %83, ptr noundef nonnull align 8 dereferenceable(32) %4, i64 32, i1 false)
  %84 = getelementptr inbounds i8, ptr %81, i64 56
  store i8 1, ptr %84, align 8
  %85 = getelementptr inbounds i8, ptr %81, i64 57
  store i8 %56, ptr %85, align 1
  %86 = getelementptr inbounds i8, ptr %81, i64 58
  store i8 %54, ptr %86, align 2
  %87 = getelementptr inbounds i8, ptr %81, i64 59
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 1 dereferenceable(5) %87, ptr noundef nonnull align 1 dereferenceable(5) %5, i64 5, i1 false)
  %88 = load i64, ptr %12, align 8
  %89 = add nsw i64 %88, 1
  store i64 %89, ptr %12, align 8
  br label %90

90:
  %91 = add nuw nsw i64 %39, 1
  %92 = load i64, ptr %24, align 8
  %93 = icmp slt i64 %91, %92
  br i1 %93, label %38, label %42

94:
  call void @looptree_fail(ptr noundef %1, ptr noundef nonnull @looptree.cuda..str.1, i64 noundef 0, i64 noundef 0) nobuiltin nounwind
  br label %95

95:
  %96 = load atomic ptr, ptr %1 seq_cst, align 8
  %97 = icmp eq ptr %96, null
  br i1 %97, label %98, label %101

98:
  %99 = getelementptr inbounds i8, ptr %0, i64 48
  %100 = load ptr, ptr %99, align 8
  call void %100(ptr noundef nonnull %1) nobuiltin nounwind
  br label %101

101:
  %102 = load i8, ptr %16, align 8
  %103 = trunc nuw i8 %102 to i1
  br i1 %103, label %104, label %106

104:
  %105 = call fastcc zeroext i1 @looptree.cuda.wait(ptr noundef nonnull %6, ptr noundef nonnull %1) nobuiltin
  br label %106

106:
  %107 = load atomic ptr, ptr %1 seq_cst, align 8
  %108 = icmp eq ptr %107, null
  br i1 %108, label %109, label %174

109:
  %110 = getelementptr inbounds i8, ptr %1, i64 96
  %111 = load ptr, ptr %6, align 8
  %112 = getelementptr inbounds i8, ptr %111, i64 88
  %113 = load i64, ptr %112, align 8
  %114 = icmp sgt i64 %113, 0
  br i1 %114, label %115, label %174

115:
  %116 = getelementptr inbounds i8, ptr %111, i64 80
  %117 = load ptr, ptr %116, align 8
  br label %118

118:
  %119 = phi ptr [ %111, %115 ], [ %166, %165 ]
  %120 = phi ptr [ %117, %115 ], [ %167, %165 ]
  %121 = load i64, ptr %120, align 8
  %122 = getelementptr inbounds ptr, ptr %110, i64 %121
  %123 = load ptr, ptr %122, align 8
  %124 = load ptr, ptr %11, align 8
  %125 = load i64, ptr %12, align 8
  %126 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %124, i64 %125
  %127 = icmp sgt i64 %125, 0
  br i1 %127, label %128, label %165

128:
  %129 = phi ptr [ %137, %136 ], [ %124, %118 ]
  %130 = load ptr, ptr %129, align 8
  %131 = icmp ugt ptr %130, %123
  br i1 %131, label %136, label %132

132:
  %133 = getelementptr inbounds i8, ptr %129, i64 8
  %134 = load ptr, ptr %133, align 8
  %135 = icmp ugt ptr %134, %123
  br i1 %135, label %139, label %136

136:
  %137 = getelementptr inbounds i8, ptr %129, i64 64
  %138 = icmp ult ptr %137, %126
  br i1 %138, label %128, label %165

139:
  %140 = getelementptr inbounds i8, ptr %129, i64 56
  %141 = load i8, ptr %140, align 8
  %142 = trunc nuw i8 %141 to i1
  br i1 %142, label %165, label %143

143:
  %144 = getelementptr inbounds i8, ptr %129, i64 59
  %145 = load i8, ptr %144, align 1
  %146 = trunc nuw i8 %145 to i1
  br i1 %146, label %165, label %147

147:
  %148 = getelementptr inbounds i8, ptr %129, i64 58
  %149 = load i8, ptr %148, align 2
  %150 = trunc nuw i8 %149 to i1
  br i1 %150, label %151, label %165

151:
  %152 = getelementptr inbounds i8, ptr %129, i64 16
  %153 = load i64, ptr %152, align 8
  %154 = getelementptr inbounds i8, ptr %129, i64 48
  %155 = load i64, ptr %154, align 8
  %156 = getelementptr inbounds i8, ptr %120, i64 8
  store ptr %130, ptr %156, align 8
  %157 = getelementptr inbounds i8, ptr %120, i64 16
  store ptr %134, ptr %157, align 8
  %158 = getelementptr inbounds i8, ptr %120, i64 24
  store i64 %153, ptr %158, align 8
  %159 = getelementptr inbounds i8, ptr %120, i64 32
  store i64 %155, ptr %159, align 8
  store i64 0, ptr %154, align 8
  %160 = load ptr, ptr %11, align 8
  %161 = load i64, ptr %12, align 8
  %162 = add nsw i64 %161, -1
  store i64 %162, ptr %12, align 8
  %163 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %160, i64 %162
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(64) %129, ptr noundef nonnull align 8 dereferenceable(64) %163, i64 64, i1 false)
  %164 = load ptr, ptr %6, align 8
  br label %165

165:
  %166 = phi ptr [ %119, %118 ], [ %119, %139 ], [ %119, %143 ], [ %119, %147 ], [ %164, %151 ], [ %119, %136 ]
  %167 = getelementptr inbounds i8, ptr %120, i64 40
  %168 = getelementptr inbounds i8, ptr %166, i64 80
  %169 = load ptr, ptr %168, align 8
  %170 = getelementptr inbounds i8, ptr %166, i64 88
  %171 = load i64, ptr %170, align 8
  %172 = getelementptr inbounds %looptree.cuda.struct.Kept, ptr %169, i64 %171
  %173 = icmp ult ptr %167, %172
  br i1 %173, label %118, label %174

174:
  %175 = load i64, ptr %12, align 8
  %176 = icmp sgt i64 %175, 0
  br i1 %176, label %177, label %182

177:
  %178 = load ptr, ptr %11, align 8
  %179 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %178, i64 %175
  br label %185

180:
  %181 = load i64, ptr %12, align 8
  br label %182

182:
  %183 = phi i64 [ %181, %180 ], [ %175, %174 ]
  %184 = icmp eq i64 %183, 0
  br i1 %184, label %246, label %213

185:
  %186 = phi ptr [ %187, %199 ], [ %179, %177 ]
  %187 = getelementptr inbounds i8, ptr %186, i64 -64
  %188 = load ptr, ptr %6, align 8
  %189 = getelementptr inbounds i8, ptr %188, i64 96
  %190 = load i64, ptr %189, align 8
  %191 = icmp eq i64 %190, 0
  br i1 %191, label %192, label %199

192:
  %193 = load atomic ptr, ptr %1 seq_cst, align 8
  %194 = icmp eq ptr %193, null
  br i1 %194, label %202, label %195

195:
  %196 = getelementptr inbounds i8, ptr %186, i64 -8
  %197 = load i8, ptr %196, align 8
  %198 = trunc nuw i8 %197 to i1
  br i1 %198, label %202, label %199

199:
  %200 = load ptr, ptr %11, align 8
  %201 = icmp ugt ptr %187, %200
  br i1 %201, label %185, label %180

202:
  %203 = getelementptr inbounds i8, ptr %186, i64 -48
  %204 = load i64, ptr %203, align 8
  %205 = icmp eq i64 %204, 0
  br i1 %205, label %211, label %206

206:
  %207 = getelementptr inbounds i8, ptr %186, i64 -16
  %208 = load i64, ptr %207, align 8
  %209 = icmp eq i64 %208, 0
  br i1 %209, label %210, label %211

210:
  call fastcc void @looptree.cuda.to_device(ptr noundef nonnull %6, ptr noundef nonnull %1, ptr noundef nonnull %187) nobuiltin
  br label %199

211:
  %212 = call fastcc zeroext i1 @looptree.cuda.to_host(ptr noundef nonnull %6, ptr noundef nonnull %1, ptr noundef nonnull %187) nobuiltin
  br label %199

213:
  %214 = phi i64 [ %244, %239 ], [ %183, %182 ]
  %215 = load ptr, ptr %11, align 8
  %216 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %215, i64 %214
  %217 = getelementptr inbounds i8, ptr %216, i64 -64
  %218 = getelementptr inbounds i8, ptr %216, i64 -16
  %219 = load i64, ptr %218, align 8
  %220 = icmp eq i64 %219, 0
  br i1 %220, label %239, label %221

221:
  %222 = load ptr, ptr %6, align 8
  %223 = load ptr, ptr %222, align 8
  %224 = getelementptr inbounds i8, ptr %223, i64 24
  %225 = load ptr, ptr %224, align 8
  %226 = getelementptr inbounds i8, ptr %222, i64 24
  %227 = load ptr, ptr %226, align 8
  %228 = call i32 %225(i64 noundef %219, ptr noundef %227) nobuiltin nounwind
  %229 = icmp eq i32 %228, 0
  br i1 %229, label %239, label %230

230:
  %231 = load ptr, ptr %6, align 8
  %232 = getelementptr inbounds i8, ptr %231, i64 96
  %233 = load i64, ptr %232, align 8
  %234 = icmp eq i64 %233, 0
  %235 = zext i32 %228 to i64
  br i1 %234, label %236, label %238

236:
  store i64 %235, ptr %232, align 8
  %237 = getelementptr inbounds i8, ptr %231, i64 104
  store i64 3, ptr %237, align 8
  br label %238

238:
  call void @looptree_fail(ptr noundef nonnull %1, ptr noundef nonnull @looptree.cuda..str.2, i64 noundef %235, i64 noundef 0) nobuiltin nounwind
  br label %239

239:
  %240 = load ptr, ptr %11, align 8
  %241 = load i64, ptr %12, align 8
  %242 = add nsw i64 %241, -1
  store i64 %242, ptr %12, align 8
  %243 = getelementptr inbounds %looptree.cuda.struct.Region, ptr %240, i64 %242
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(64) %217, ptr noundef nonnull align 8 dereferenceable(64) %243, i64 64, i1 false)
  %244 = load i64, ptr %12, align 8
  %245 = icmp eq i64 %244, 0
  br i1 %245, label %246, label %213

246:
  %247 = load i64, ptr %14, align 8
  %248 = icmp eq i64 %247, 0
  %249 = load ptr, ptr %6, align 8
  br i1 %248, label %268, label %250

250:
  %251 = load ptr, ptr %249, align 8
  %252 = getelementptr inbounds i8, ptr %251, i64 24
  %253 = load ptr, ptr %252, align 8
  %254 = getelementptr inbounds i8, ptr %249, i64 24
  %255 = load ptr, ptr %254, align 8
  %256 = call i32 %253(i64 noundef %247, ptr noundef %255) nobuiltin nounwind
  %257 = icmp eq i32 %256, 0
  %258 = load ptr, ptr %6, align 8
  br i1 %257, label %268, label %259

259:
  %260 = getelementptr inbounds i8, ptr %258, i64 96
  %261 = load i64, ptr %260, align 8
  %262 = icmp eq i64 %261, 0
  %263 = zext i32 %256 to i64
  br i1 %262, label %264, label %266

264:
  store i64 %263, ptr %260, align 8
  %265 = getelementptr inbounds i8, ptr %258, i64 104
  store i64 3, ptr %265, align 8
  br label %266

266:
  call void @looptree_fail(ptr noundef nonnull %1, ptr noundef nonnull @looptree.cuda..str.2, i64 noundef %263, i64 noundef 0) nobuiltin nounwind
  %267 = load ptr, ptr %6, align 8
  br label %268

268:
  %269 = phi ptr [ %267, %266 ], [ %258, %250 ], [ %249, %246 ]
  %270 = getelementptr inbounds i8, ptr %269, i64 56
  %271 = load i64, ptr %270, align 8
  %272 = icmp eq i64 %271, 0
  br i1 %272, label %275, label %273

273:
  %274 = call fastcc zeroext i1 @looptree.cuda.wait(ptr noundef nonnull %6, ptr noundef nonnull %1) nobuiltin
  br label %275

275:
  %276 = load ptr, ptr %11, align 8
  %277 = icmp eq ptr %276, %10
  br i1 %277, label %279, label %278

278:
  call void @free(ptr noundef %276) nobuiltin nounwind
  br label %279

279:
  %280 = load i64, ptr @looptree.cuda.key, align 8
  %281 = call i32 @pthread_setspecific(i64 noundef %280, ptr noundef %9) nobuiltin nounwind
  %282 = load ptr, ptr %6, align 8
  %283 = load ptr, ptr %282, align 8
  %284 = getelementptr inbounds i8, ptr %283, i64 8
  %285 = load ptr, ptr %284, align 8
  %286 = call i32 %285(ptr noundef nonnull %7) nobuiltin nounwind
  %287 = icmp eq i32 %286, 0
  br i1 %287, label %297, label %288

288:
  %289 = load ptr, ptr %6, align 8
  %290 = getelementptr inbounds i8, ptr %289, i64 96
  %291 = load i64, ptr %290, align 8
  %292 = icmp eq i64 %291, 0
  %293 = zext i32 %286 to i64
  br i1 %292, label %294, label %296

294:
  store i64 %293, ptr %290, align 8
  %295 = getelementptr inbounds i8, ptr %289, i64 104
  store i64 1, ptr %295, align 8
  br label %296

296:
  call void @looptree_fail(ptr noundef nonnull %1, ptr noundef nonnull @looptree.cuda..str.2, i64 noundef %293, i64 noundef 0) nobuiltin nounwind
  br label %297

297:
  %298 = load atomic ptr, ptr %1 seq_cst, align 8
  %299 = icmp ne ptr %298, null
  %300 = zext i1 %299 to i32
  br label %301

301:
  %302 = phi i32 [ %300, %297 ], [ 1, %37 ]
  ret i32 %302
}

declare i32 @pthread_setspecific(i64 noundef, ptr noundef) local_unnamed_addr

declare void @llvm.memset.p0.i64(ptr nocapture writeonly, i8, i64, i1 immarg) mustprogress nocallback nofree nounwind willreturn memory(argmem: write)

declare ptr @malloc(i64 noundef) local_unnamed_addr

declare void @free(ptr noundef) local_unnamed_addr
