func.func @f(%m: memref<4xi32>) {
  %c3 = arith.constant 3 : index
  %own = memref.alloca() : memref<4xi32>
  memref.copy %m, %own : memref<4xi32> to memref<4xi32>
  %t = bufferization.to_tensor %own restrict : memref<4xi32> to tensor<4xi32>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<4xi32>) {
  ^bb0(%o: i32):
    %i = linalg.index 0 : index
    %j = arith.subi %c3, %i : index
    %v = tensor.extract %t[%j] : tensor<4xi32>
    linalg.yield %v : i32
  }
  return
}
