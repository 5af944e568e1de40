module {
  func.func @lookup(%table: memref<?xf64>, %index: memref<?x?xi32>, %out: memref<?x?xf64>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %zero = arith.constant 0 : i32
    %m = memref.dim %out, %c0 : memref<?x?xf64>
    %n = memref.dim %out, %c1 : memref<?x?xf64>
    %0 = arith.constant 0 : index
    %1 = memref.dim %out, %0 : memref<?x?xf64>
    %2 = arith.constant 1 : index
    %3 = memref.dim %out, %2 : memref<?x?xf64>
    %4 = arith.constant 68719476736 : index
    %5 = arith.addi %1, %4 : index
    %6 = arith.addi %3, %4 : index
    %7 = arith.ori %6, %5 : index
    %8 = arith.constant 137438953472 : index
    %9 = arith.cmpi ult, %7, %8 : index
    %10 = arith.constant true
    %11 = "looptree.disjoint"(%index, %out) : (memref<?x?xi32>, memref<?x?xf64>) -> i1
    %12 = "looptree.disjoint"(%table, %out) : (memref<?xf64>, memref<?x?xf64>) -> i1
    %13 = arith.constant false
    %14 = arith.select %9, %11, %13 : i1
    %15 = arith.select %14, %12, %13 : i1
    scf.if %15 {
      %16 = arith.constant 0 : index
      %17 = arith.subi %1, %16 overflow<nsw> : index
      %18 = arith.constant 1.000000e+00 : f64
      %19 = arith.constant 1 : index
      %20 = arith.maxsi %17, %19 : index
      %21 = arith.index_cast %20 : index to i64
      %22 = arith.sitofp %21 : i64 to f64
      %23 = arith.constant 2 : index
      %24 = arith.floordivsi %20, %23 : index
      %25 = arith.addi %16, %24 overflow<nsw> : index
      %26 = arith.subi %3, %16 overflow<nsw> : index
      %27 = arith.maxsi %26, %19 : index
      %28 = arith.index_cast %27 : index to i64
      %29 = arith.sitofp %28 : i64 to f64
      %30 = arith.floordivsi %27, %23 : index
      %31 = arith.addi %16, %30 overflow<nsw> : index
      %32 = arith.mulf %22, %29 : f64
      %33 = arith.constant 4.672000e+03 : f64
      %34 = arith.cmpf oge, %32, %33 : f64
      %35 = arith.select %34, %23, %19 : index
      "looptree.parallel"(%17, %35) ({
      ^bb0(%arg0: index, %arg1: index):
        %36 = arith.addi %16, %arg0 overflow<nsw> : index
        %37 = arith.addi %16, %arg1 overflow<nsw> : index
        %38 = arith.maxsi %16, %36 : index
        %39 = arith.minsi %1, %37 : index
        scf.for %arg2 = %38 to %39 step %19 {
          scf.for %arg3 = %16 to %3 step %19 {
            %40 = arith.constant false
            %41 = memref.load %index[%arg2, %arg3] : memref<?x?xi32>
            %42 = arith.constant 0 : i32
            %43 = arith.cmpi sge, %41, %42 : i32
            scf.if %43 {
              %44 = arith.index_cast %41 : i32 to index
              %45 = memref.load %table[%44] : memref<?xf64>
              %46 = math.sqrt %45 : f64
              memref.store %46, %out[%arg2, %arg3] : memref<?x?xf64>
            } else {
            }
          }
        }
        "looptree.done"() : () -> ()
      }) : (index, index) -> ()
    } else {
      scf.for %i = %c0 to %m step %c1 {
        scf.for %j = %c0 to %n step %c1 {
          %k = memref.load %index[%i, %j] : memref<?x?xi32>
          %is_known = arith.cmpi sge, %k, %zero : i32
          scf.if %is_known {
            %at = arith.index_cast %k : i32 to index
            %x = memref.load %table[%at] : memref<?xf64>
            %root = math.sqrt %x : f64
            memref.store %root, %out[%i, %j] : memref<?x?xf64>
          }
        }
      }
    }
    return
  }
}
