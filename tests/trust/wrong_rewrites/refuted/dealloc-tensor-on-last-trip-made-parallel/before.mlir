func.func @f(%m: memref<4xi32>, %x: i32) -> memref<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %out = memref.alloc() : memref<4xi32>
  %t = tensor.splat %x : tensor<4xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    %v = tensor.extract %t[%c0] : tensor<4xi32>
    memref.store %v, %out[%i] : memref<4xi32>
    %last = arith.cmpi eq, %i, %c3 : index
    scf.if %last {
      bufferization.dealloc_tensor %t : tensor<4xi32>
    }
  }
  return %out : memref<4xi32>
}
