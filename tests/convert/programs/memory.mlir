memref.global "private" constant @table : memref<3x4xf32> = dense<[[0., 1., 2., 3.], [4., 5., 6., 7.], [8., 9., 10., 11.]]>
memref.global "private" @counter : memref<index> = dense<5>
memref.global "private" @spare : memref<8xi16> = uninitialized
func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemref1dF32(memref<?xf32>) attributes {llvm.emit_c_interface}

func.func @show(%m: memref<?x?xf32, strided<[?, ?], offset: ?>>) {
  %u = memref.cast %m : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<*xf32>
  call @printMemrefF32(%u) : (memref<*xf32>) -> ()
  %c1 = arith.constant 1 : index
  %rank = memref.rank %u : memref<*xf32>
  %size = memref.dim %u, %c1 : memref<*xf32>
  vector.print %rank : index
  vector.print %size : index
  return
}

func.func @fresh(%n: index) -> (memref<?x4xf32>, index) attributes {llvm.emit_c_interface} {
  %m = memref.alloc(%n) {alignment = 256} : memref<?x4xf32>
  %address = memref.extract_aligned_pointer_as_index %m : memref<?x4xf32> -> index
  %c256 = arith.constant 256 : index
  %slack = arith.remui %address, %c256 : index
  return %m, %slack : memref<?x4xf32>, index
}

!any = memref<?x?xf32, strided<[?, ?], offset: ?>>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %table = memref.get_global @table : memref<3x4xf32>
  %m, %slack = call @fresh(%c3) : (index) -> (memref<?x4xf32>, index)
  vector.print %slack : index
  memref.copy %table, %m : memref<3x4xf32> to memref<?x4xf32>

  %part = memref.subview %m[%c1, 1] [2, %c2] [1, 2] : memref<?x4xf32> to memref<2x?xf32, strided<[4, 2], offset: ?>>
  %0 = memref.cast %part : memref<2x?xf32, strided<[4, 2], offset: ?>> to !any
  call @show(%0) : (!any) -> ()
  %turned = memref.transpose %0 (i, j) -> (j, i) : !any to !any
  call @show(%turned) : (!any) -> ()
  %small = memref.alloca(%c2, %c2) : memref<?x?xf32>
  memref.copy %turned, %small : !any to memref<?x?xf32>
  %flat = memref.collapse_shape %small [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  call @printMemref1dF32(%flat) : (memref<?xf32>) -> ()

  %column = memref.subview %table[0, 2] [3, 1] [1, 1] : memref<3x4xf32> to memref<3xf32, strided<[4], offset: 2>>
  %x = memref.load %column[%c2] : memref<3xf32, strided<[4], offset: 2>>
  vector.print %x : f32
  %cube = memref.expand_shape %m [[0], [1, 2]] output_shape [%c3, 2, 2] : memref<?x4xf32> into memref<?x2x2xf32>
  %y = memref.load %cube[%c2, %c1, %c0] : memref<?x2x2xf32>
  vector.print %y : f32
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %0 : !any -> memref<f32>, index, index, index, index, index
  %1 = memref.reinterpret_cast %base to offset: [%offset], sizes: [%c2, %c3], strides: [%strides#0, %c1] : memref<f32> to !any
  call @show(%1) : (!any) -> ()

  %bytes = memref.alloc() : memref<64xi8>
  %c8 = arith.constant 8 : index
  %words = memref.view %bytes[%c8][%c2] : memref<64xi8> to memref<?x2xf32>
  memref.store %y, %words[%c1, %c1] : memref<?x2xf32>
  %c23 = arith.constant 23 : index
  %byte = memref.load %bytes[%c23] : memref<64xi8>
  vector.print %byte : i8
  %longer = memref.realloc %bytes : memref<64xi8> to memref<4096xi8>
  %kept = memref.load %longer[%c23] : memref<4096xi8>
  vector.print %kept : i8
  memref.dealloc %longer : memref<4096xi8>

  // Each iteration reads the stack memory of the one before.
  %counter = memref.get_global @counter : memref<index>
  %last = scf.for %i = %c0 to %c3 step %c1 iter_args(%previous = %counter) -> memref<index> {
    %cell = memref.alloca() : memref<index>
    memref.store %i, %cell[] : memref<index>
    %seen = memref.load %previous[] : memref<index>
    vector.print %seen : index
    scf.yield %cell : memref<index>
  }
  %tally = memref.alloc() : memref<2x2xi32>
  %five = arith.constant 5 : i32
  memref.store %five, %tally[%c1, %c1] : memref<2x2xi32>
  %was = memref.atomic_rmw addi %five, %tally[%c1, %c1] : (i32, memref<2x2xi32>) -> i32
  %now = memref.atomic_rmw maxs %was, %tally[%c1, %c1] : (i32, memref<2x2xi32>) -> i32
  vector.print %now : i32
  memref.alloca_scope {
    %cells = memref.alloca(%c3) : memref<?xindex>
    memref.store %c2, %cells[%c1] : memref<?xindex>
    %v = memref.load %cells[%c1] : memref<?xindex>
    vector.print %v : index
  }
  memref.dealloc %m : memref<?x4xf32>
  return
}
