// Each cell becomes the mean of two neighbours. The loops walk down the columns, against the layout.
func.func @smooth(%A: memref<512x512xf64>, %B: memref<512x512xf64>) {
  %half = arith.constant 0.5 : f64
  affine.for %j = 1 to 511 {
    affine.for %i = 0 to 512 {
      %left = affine.load %A[%i, %j - 1] : memref<512x512xf64>
      %right = affine.load %A[%i, %j + 1] : memref<512x512xf64>
      %sum = arith.addf %left, %right : f64
      %mean = arith.mulf %sum, %half : f64
      affine.store %mean, %B[%i, %j] : memref<512x512xf64>
    }
  }
  return
}
