// A dense layer with a ReLU, for a batch of any size.
func.func @dense(%x: tensor<?x16xf32>, %w: tensor<16x8xf32>, %bias: tensor<8xf32>) -> tensor<?x8xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %batch = tensor.dim %x, %c0 : tensor<?x16xf32>
  %empty = tensor.empty(%batch) : tensor<?x8xf32>
  %start = linalg.broadcast ins(%bias : tensor<8xf32>) outs(%empty : tensor<?x8xf32>) dimensions = [0]
  %sum = linalg.matmul ins(%x, %w : tensor<?x16xf32>, tensor<16x8xf32>)
                       outs(%start : tensor<?x8xf32>) -> tensor<?x8xf32>
  %relu = linalg.map ins(%sum : tensor<?x8xf32>) outs(%empty : tensor<?x8xf32>)
    (%value: f32, %unused: f32) {
      %positive = arith.maximumf %value, %zero : f32
      linalg.yield %positive : f32
    }
  return %relu : tensor<?x8xf32>
}
