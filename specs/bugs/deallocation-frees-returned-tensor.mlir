// The buffer is freed although the tensor that is made of it is returned.
// @tgt is mlir-opt 22 output: --buffer-deallocation-pipeline
// EXPECT: refuted

func.func @src(%x: i32) -> tensor<i32> {
  %m = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %t = bufferization.to_tensor %m restrict : memref<i32> to tensor<i32>
  return %t : tensor<i32>
}

func.func @tgt(%arg0: i32) -> tensor<i32> {
  %alloc = memref.alloc() : memref<i32>
  memref.store %arg0, %alloc[] : memref<i32>
  %0 = bufferization.to_tensor %alloc restrict : memref<i32> to tensor<i32>
  memref.dealloc %alloc : memref<i32>
  return %0 : tensor<i32>
}
