#shift = affine_map<(i, j)[n] -> (i - j * 2 + n - 1, -i floordiv 3, (i + j) mod 4, j ceildiv n)>
#band = affine_set<(i)[n] : (i >= 1, n - i >= 0, i * 2 == n, i <= 9)>
!tile = memref<4 x ? x f32, strided<[?, 1], offset: 3>, 2>
#here = loc("kernel.py":3:4)
module @outer attributes {demo.version = 3 : i8} {
  "demo.numbers"() {a = -128 : i8, b = 255 : i8, c = 255 : ui8, d = -3 : si4, e = 0x10, f = true, g = 1 : index,
    h = 0.1 : f32, i = -0.0, j = 0x7FC00001 : f32, k = 1.5 : bf16, l = 0.1 : f80, m = 0.1 : f128, n = 448.0 : f8E4M3FN,
    o = 1.0e-40 : f32, p = 0.3 : f8E5M2FNUZ, q = 4.0 : f8E8M0FNU, r = 1.5 : f4E2M1FN, s = 3.14159 : tf32} : () -> ()
  "demo.dense"() {a = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>, b = dense<1.0> : vector<[4]xf16>,
    c = dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>, d = dense<"0x0100000002000000"> : tensor<2xi32>,
    e = dense<> : tensor<0xi8>, f = dense<["x", "y"]> : tensor<2x!demo.text>, g = dense<[true, false]> : tensor<2xi1>,
    h = sparse<[[0, 1]], [5]> : tensor<2x2xi32>, i = array<f32: 1.5, -2.0>, j = array<i1: true>, k = array<i64>,
    l = dense_resource<blob> : tensor<1xi32>} : () -> ()
  "demo.other"() <{kept = 1}> {"odd name" = "tab\t\"q\" \FF é", shift = #shift, band = #band, flag, s = @a::@"b c",
    nested = [{x = [unit, i32]}, "s" : i32], own = #demo.pair<1, "a>", (x) -> y>, once = distinct[0]<1>} : () -> () loc(#here)
  %t:7 = "demo.types"() : () -> (!tile, tensor<*xi1>, memref<*xf64, 1>, tuple<i1, tuple<>>, (i32) -> ((i1) -> ()),
    !demo.list<[i32]>, tensor<0x?xf32, "encoding">) loc(fused<"why">[callsite("f"("a.py":1:2 to :9) at unknown), #here])
  "demo.graph"(%t#1) ({
    %x = "demo.node"(%y) : (i1) -> i1
    %y = "demo.node"(%x) : (i1) -> i1
  }, {}, {
  ^empty:
  }) : (tensor<*xi1>) -> () loc(#later)
}
#later = loc("b.py":5:6)
{-# dialect_resources: {builtin: {blob: "0x0400000007000000"}} #-}
