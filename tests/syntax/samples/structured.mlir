#maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>]
!m = tensor<2x3xf32>
!v = tensor<2xf32>
func.func @named(%m: !m, %w: tensor<3xf32>, %v: !v, %t: tensor<3x2xf32>, %x: f32) -> (!v, tensor<3x2xf32>) {
  %0 = linalg.fill ins(%x : f32) outs(%v : !v) -> !v
  %1 = linalg.contract indexing_maps = #maps ins(%m, %w : !m, tensor<3xf32>) outs(%0 : !v) -> !v
  %2 = linalg.broadcast ins(%1 : !v) outs(%m : !m) dimensions = [1]
  %3 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%2 : !m) outs(%m : !m) -> !m
  %4 = linalg.reduce { arith.addf } ins(%3 : !m) outs(%v : !v) dimensions = [1]
  %5 = linalg.transpose ins(%3 : !m) outs(%t : tensor<3x2xf32>) permutation = [1, 0]
  %6 = linalg.map ins(%4 : !v) outs(%v : !v) (%a: f32, %b: f32) { linalg.yield %a : f32 }
  %7 = bufferization.materialize_in_destination %6 in %v : (!v, !v) -> !v
  return %7, %5 : !v, tensor<3x2xf32>
}
func.func @pool(%in: memref<1x5x2xi8>, %window: memref<2xi8>, %out: memref<1x2x2xi32>) {
  linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>}
    ins(%in, %window : memref<1x5x2xi8>, memref<2xi8>) outs(%out : memref<1x2x2xi32>)
  return
}
func.func @masked(%a: vector<2x3xf32>, %b: vector<3xf32>, %c: vector<2xf32>, %m: vector<2x3xi1>) -> vector<2xf32> {
  %r = vector.mask %m {
    vector.contract {indexing_maps = #maps, iterator_types = ["parallel", "reduction"]} %a, %b, %c
      : vector<2x3xf32>, vector<3xf32> into vector<2xf32>
  } : vector<2x3xi1> -> vector<2xf32>
  return %r : vector<2xf32>
}
func.func @no_reduction(%n: index) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    scf.reduce
  }
  return
}
