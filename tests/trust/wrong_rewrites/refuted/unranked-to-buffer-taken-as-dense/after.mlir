func.func private @at(%b: memref<*xi32>, %i: index) -> i32 {
  %m = memref.cast %b : memref<*xi32> to memref<?xi32>
  %v = memref.load %m[%i] : memref<?xi32>
  return %v : i32
}
func.func @f(%t: tensor<8xi32>, %n: index, %i: index) -> i32 {
  %s = tensor.extract_slice %t[1] [%n] [2] : tensor<8xi32> to tensor<?xi32>
  %u = tensor.cast %s : tensor<?xi32> to tensor<*xi32>
  %b = bufferization.to_buffer %u read_only : tensor<*xi32> to memref<*xi32>
  %v = func.call @at(%b, %i) : (memref<*xi32>, index) -> i32
  return %v : i32
}
