memref.global "private" @table : memref<3x4xf32> = dense<[[0., 1., 2., 3.], [4., 5., 6., 7.], [8., 9., 10., 11.]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -1.0 : f32
  %m = memref.get_global @table : memref<3x4xf32>
  %row = vector.load %m[%c1, %c0] : memref<3x4xf32>, vector<4xf32>
  %grid = vector.transfer_read %m[%c2, %c2], %pad : memref<3x4xf32>, vector<2x3xf32>
  vector.print %grid : vector<2x3xf32>
  %down = vector.transfer_read %m[%c0, %c1], %pad {permutation_map = affine_map<(i, j) -> (i)>} : memref<3x4xf32>, vector<4xf32>
  vector.print %down : vector<4xf32>

  %mask = vector.create_mask %c2 : vector<4xi1>
  %some = vector.maskedload %m[%c2, %c2], %mask, %row : memref<3x4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.print %some : vector<4xf32>
  vector.maskedstore %m[%c0, %c0], %mask, %down : memref<3x4xf32>, vector<4xi1>, vector<4xf32>
  vector.transfer_write %down, %m[%c1, %c2] : vector<4xf32>, memref<3x4xf32>
  %all = vector.transfer_read %m[%c0, %c0], %pad {in_bounds = [true, true]} : memref<3x4xf32>, vector<3x4xf32>
  vector.print %all : vector<3x4xf32>
  %places = arith.constant dense<[3, 0, 2, 1]> : vector<4xi32>
  %picked = vector.gather %m[%c1, %c0][%places], %mask, %row : memref<3x4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.print %picked : vector<4xf32>

  %turned = vector.transpose %all, [1, 0] : vector<3x4xf32> to vector<4x3xf32>
  %three = vector.extract %turned[1] : vector<3xf32> from vector<4x3xf32>
  %changed = vector.insert %three, %grid[0] : vector<3xf32> into vector<2x3xf32>
  %one = vector.extract %changed[0, %c2] : f32 from vector<2x3xf32>
  %patched = vector.insert %one, %changed[1, %c1] : f32 into vector<2x3xf32>
  %wide = vector.broadcast %three : vector<3xf32> to vector<2x3xf32>
  %fused = vector.fma %patched, %wide, %wide : vector<2x3xf32>
  %six = vector.shape_cast %fused : vector<2x3xf32> to vector<6xf32>
  %mixed = vector.shuffle %three, %six [8, 0, 4, 2] : vector<3xf32>, vector<6xf32>
  vector.print %mixed : vector<4xf32>

  %sum = vector.reduction <add>, %six, %pad : vector<6xf32> into f32
  %least = vector.reduction <minimumf>, %six, %one : vector<6xf32> into f32
  %most = vector.reduction <maxsi>, %places : vector<4xi32> into i32
  vector.print %sum : f32
  vector.print %least : f32
  vector.print %most : i32
  %corner = vector.extract_strided_slice %all {offsets = [1, 1], sizes = [2, 2], strides = [1, 1]} : vector<3x4xf32> to vector<2x2xf32>
  %pasted = vector.insert_strided_slice %corner, %all {offsets = [0, 2], strides = [1, 1]} : vector<2x2xf32> into vector<3x4xf32>
  %outer = vector.outerproduct %three, %row, %pasted : vector<3xf32>, vector<4xf32>
  %sums = vector.multi_reduction <add>, %outer, %row [0] : vector<3x4xf32> to vector<4xf32>
  %zipped = vector.interleave %sums, %row : vector<4xf32> -> vector<8xf32>
  %even, %odd = vector.deinterleave %zipped : vector<8xf32> -> vector<4xf32>
  vector.print %even : vector<4xf32>
  %bytes = vector.bitcast %places : vector<4xi32> to vector<8xi16>
  vector.print %bytes : vector<8xi16>
  %first = vector.constant_mask [2, 1] : vector<3x2xi1>
  %across = vector.transfer_read %m[%c0, %c1], %pad, %first {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xf32>, vector<2x3xf32>
  vector.print %across : vector<2x3xf32>
  vector.scatter %m[%c2, %c0][%places], %mask, %even : memref<3x4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %block = vector.transfer_read %m[%c1, %c0], %pad : memref<3x4xf32>, vector<2x4xf32>
  vector.print %block : vector<2x4xf32>
  %steps = vector.step : vector<4xindex>
  vector.print %steps : vector<4xindex>
  return
}
