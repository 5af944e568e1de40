llvm.mlir.global private unnamed_addr constant @greeting("hi\00")
llvm.mlir.global internal @count(1 : i32) {alignment = 4 : i64} : i32
llvm.func fastcc @log(i32 {llvm.noundef}, ...) -> i32
llvm.func internal @f(%p: !llvm.ptr, %i: i64, %j: i32, %v: vector<4xf32>) -> !llvm.struct<(ptr, array<2 x i64>)> {
  %0 = llvm.getelementptr inbounds|nuw %p[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<"pair", packed (i8, i32)>
  %1 = llvm.load volatile %0 atomic syncscope("x") acquire {alignment = 4} : !llvm.ptr -> i32
  %2 = llvm.alloca %i x i32 : (i64) -> !llvm.ptr
  llvm.store %1, %2 : i32, !llvm.ptr
  %3 = llvm.call fastcc tail @log(%j, %j) vararg(!llvm.func<i32 (i32, ...)>) : (i32, i32) -> i32
  %4 = llvm.call %p(%j) : !llvm.ptr, (i32) -> i32
  %5 = llvm.add %i, %i overflow<nsw, nuw> : i64
  %6 = llvm.cmpxchg weak %p, %j, %j acq_rel monotonic : !llvm.ptr, i32
  %7 = llvm.extractvalue %6[1] : !llvm.struct<(i32, i1)>
  %8 = llvm.shufflevector %v, %v [0, -1] : vector<4xf32>
  %9 = llvm.intr.sqrt(%8) {fastmathFlags = #llvm.fastmath<afn>} : (vector<2xf32>) -> vector<2xf32>
  %10 = llvm.fcmp "_true" %9, %9 : vector<2xf32>
  %11 = llvm.mlir.undef : !llvm.struct<(ptr, array<2 x i64>)>
  %12 = llvm.insertvalue %5, %11[1, 0] : !llvm.struct<(ptr, array<2 x i64>)>
  llvm.intr.assume %7 ["align"(%p, %i : !llvm.ptr, i64)] : i1
  llvm.switch %j : i32, ^done [0: ^never]
^never:
  llvm.unreachable
^done:
  llvm.return %12 : !llvm.struct<(ptr, array<2 x i64>)>
}
