func.func @f(%x: f32) -> i1 {
  %t = arith.constant true
  %m = memref.alloc() : memref<4xf32>
  linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
  %v = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  %b = bufferization.to_buffer %v read_only : tensor<4xf32> to memref<4xf32>
  %r = bufferization.dealloc (%m : memref<4xf32>) if (%t) retain (%b : memref<4xf32>)
  %no = arith.constant false
  return %no : i1
}
