llvm.mlir.global private constant @format("%d and %g\0A\00")
llvm.func @printf(!llvm.ptr, ...) -> i32

llvm.func @pick(%n: i32) -> i32 {
  %seven = arith.constant 7 : i32
  %larger = llvm.intr.smax(%n, %seven) : (i32, i32) -> i32
  llvm.switch %n : i32, ^done(%n : i32) [1: ^done(%seven : i32), 2: ^done(%larger : i32)]
^done(%result: i32):
  llvm.return %result : i32
}

func.func @main() {
  %two = arith.constant 2 : i32
  %half = arith.constant 0.5 : f64
  %cell = llvm.alloca %two x i32 : (i32) -> !llvm.ptr
  llvm.store volatile %two, %cell : i32, !llvm.ptr
  %n = llvm.load %cell atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
  %picked = llvm.call @pick(%n) : (i32) -> i32
  %wide = builtin.unrealized_conversion_cast %picked : i32 to i32
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %count = llvm.call @printf(%format, %wide, %half) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, f64) -> i32
  return
}
