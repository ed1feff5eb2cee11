// A returned base buffer is cloned, which reads one element even if its allocation has none.
// @tgt is mlir-opt 22 output: --buffer-deallocation-pipeline
// EXPECT: refuted

func.func @src(%m: memref<?xi32>) -> memref<i32> {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xi32> -> memref<i32>, index, index, index
  return %base : memref<i32>
}

func.func @tgt(%arg0: memref<?xi32>) -> memref<i32> {
  %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<?xi32> -> memref<i32>, index, index, index
  %0 = bufferization.clone %base_buffer : memref<i32> to memref<i32>
  return %0 : memref<i32>
}
