func.func @f(%m: memref<2xi32>, %x: i32, %i: index) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %own = memref.alloca() : memref<2xi32>
  %two = memref.alloca() : memref<2xi32>
  memref.copy %m, %own : memref<2xi32> to memref<2xi32>
  memref.copy %m, %two : memref<2xi32> to memref<2xi32>
  %s = bufferization.to_tensor %two restrict : memref<2xi32> to tensor<2xi32>
  %t = bufferization.to_tensor %own restrict writable : memref<2xi32> to tensor<2xi32>
  %u = tensor.insert %x into %t[%c0] : tensor<2xi32>
  %a = tensor.extract %u[%i] : tensor<2xi32>
  %b = tensor.extract %s[%i] : tensor<2xi32>
  return %a, %b : i32, i32
}
