func.func @scale(%x: tensor<?xf32>, %factor: f32) -> tensor<?xf32> {
  %scaled = linalg.map ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) (%element: f32, %old: f32) {
    %product = arith.mulf %element, %factor : f32
    linalg.yield %product : f32
  }
  return %scaled : tensor<?xf32>
}

func.func @main() -> f32 {
  %x = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %any = tensor.cast %x : tensor<3xf32> to tensor<?xf32>
  %half = arith.constant 0.5 : f32
  %scaled = call @scale(%any, %half) : (tensor<?xf32>, f32) -> tensor<?xf32>
  %last = arith.constant 2 : index
  %result = tensor.extract %scaled[%last] : tensor<?xf32>
  return %result : f32
}
