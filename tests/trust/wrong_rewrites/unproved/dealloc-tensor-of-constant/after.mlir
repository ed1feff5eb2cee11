func.func @f() {
  %v1 = arith.constant dense<0> : tensor<2xi32>
  bufferization.dealloc_tensor %v1 : tensor<2xi32>
  func.return
}
