#same = affine_map<(i) -> (i)>
memref.global "private" constant @table : memref<2xf32> = dense<[1.0, 2.5]> {alignment = 64}
memref.global @scratch : memref<2xf32> = uninitialized
func.func @buffers(%A: memref<8x?xf32>, %n: index, %x: f32, %k: i32, %K: memref<i32>) {
  %t = memref.get_global @table : memref<2xf32>
  %B = memref.alloc(%n) {alignment = 32} : memref<?x6xf32>
  %row = memref.subview %A[1, %n] [1, 4] [1, 2] : memref<8x?xf32> to memref<4xf32, strided<[2], offset: ?>>
  %flat = memref.collapse_shape %B [[0, 1]] : memref<?x6xf32> into memref<?xf32>
  %back = memref.expand_shape %flat [[0, 1]] output_shape [%n, 3] : memref<?xf32> into memref<?x3xf32>
  %T = memref.transpose %B (i, j) -> (j, i) : memref<?x6xf32> to memref<6x?xf32, strided<[1, 6]>>
  %base, %rest:3 = memref.extract_strided_metadata %t : memref<2xf32> -> memref<f32>, index, index, index
  %r = memref.reinterpret_cast %base to offset: [0], sizes: [%n], strides: [1] : memref<f32> to memref<?xf32>
  %old = memref.atomic_rmw xori %k, %K[] : (i32, memref<i32>) -> i32
  %least = memref.atomic_rmw minnumf %x, %r[%n] : (f32, memref<?xf32>) -> f32
  memref.prefetch %r[%n], write, locality<2>, data : memref<?xf32>
  affine.for %i = max affine_map<()[n] -> (0, n - 8)>()[%n] to %n step 2 {
    affine.if affine_set<(i)[n] : (n - i - 1 >= 0)>(%i)[%n] {
      %0 = affine.load %A[%i mod 8, symbol(%n) - %i] : memref<8x?xf32>
      affine.store %0, %A[%i, %i] : memref<8x?xf32>
    }
    %d:2 = affine.delinearize_index %i into (4, %n) : index, index
    %l = affine.linearize_index disjoint [%d#0, %d#1] by (%n) : index
    %m = affine.linearize_index [%d#0, %d#1] by (%n) : index
  }
  %sum = affine.parallel (%i, %j) = (0, 0) to (min(8, symbol(%n)), 4) step (1, 2) reduce ("maximumf") -> f32 {
    affine.yield %x : f32
  }
  %v = vector.transfer_read %flat[%n], %x : memref<?xf32>, vector<4xf32>
  %w = vector.shuffle %v, %v [0, 5] : vector<4xf32>, vector<4xf32>
  %o = vector.outerproduct %v, %w : vector<4xf32>, vector<2xf32>
  %e = vector.extract %o[1, %n] : f32 from vector<4x2xf32>
  %s = vector.reduction <maxnumf>, %v, %e : vector<4xf32> into f32
  %mask = vector.create_mask %n : vector<4xi1>
  %lanes = vector.step : vector<4xindex>
  %g = vector.gather %flat[%n] [%lanes], %mask, %v : memref<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %flat[%n] [%lanes], %mask, %g : memref<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  %even, %odd = vector.deinterleave %v : vector<4xf32> -> vector<2xf32>
  %both = vector.interleave %even, %odd : vector<2xf32> -> vector<4xf32>
  %rows = vector.multi_reduction <add>, %o, %v [1] : vector<4x2xf32> to vector<4xf32>
  %part = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  vector.maskedstore %flat[%n], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.print %s : f32 punctuation <comma>
  vector.print str "done"
  memref.dealloc %B : memref<?x6xf32>
  return
}
func.func @tensors(%a: tensor<?xf32>, %x: f32) -> tensor<?xf32> {
  %zero = arith.constant 0 : index
  %n = tensor.dim %a, %zero : tensor<?xf32>
  %e = tensor.empty(%n) : tensor<?xf32>
  %0 = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]}
      ins(%a : tensor<?xf32>) outs(%e : tensor<?xf32>) attrs = {demo.tag} {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    %y = tensor.extract %a[%i] : tensor<?xf32>
    linalg.yield %y : f32
  } -> tensor<?xf32>
  %1 = tensor.extract_slice %0[0] [2] [1] : tensor<?xf32> to tensor<2xf32>
  %2 = tensor.pad %1 low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<?xf32>
  %3 = scf.forall (%i) in (4) shared_outs(%o = %2) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %1 into %o[%i] [2] [1] : tensor<2xf32> into tensor<?xf32>
    }
  }
  return %3 : tensor<?xf32>
}
