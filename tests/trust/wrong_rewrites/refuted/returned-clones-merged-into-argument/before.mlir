func.func @f(%a: memref<4xf32>) -> (memref<4xf32>, memref<4xf32>) {
  %x = bufferization.clone %a : memref<4xf32> to memref<4xf32>
  %y = bufferization.clone %a : memref<4xf32> to memref<4xf32>
  return %x, %y : memref<4xf32>, memref<4xf32>
}
