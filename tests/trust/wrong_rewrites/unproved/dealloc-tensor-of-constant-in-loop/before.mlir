func.func @f(%v1: index, %v3: index, %v5: i32, %v8: index, %v12: index, %v14: tensor<3xi32>) {
  "affine.for"(%v1, %v3) ({
  ^bb0(%v2: index):
    %v10 = arith.constant dense<[-2147483648, -1, 0]> : tensor<3xi32>
    %v11 = bufferization.alloc_tensor() copy(%v10) : tensor<3xi32>
    bufferization.dealloc_tensor %v11 : tensor<3xi32>
    affine.yield
  }) {lowerBoundMap = affine_map<()[s0] -> (s0)>, operandSegmentSizes = array<i32: 1, 1, 0>, step = 2 : index, upperBoundMap = affine_map<()[s0] -> (s0)>} : (index, index) -> ()
  func.return
}
