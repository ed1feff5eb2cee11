func.func @f(%o: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %k = arith.constant 1 : i32
  %r = scf.forall (%i) in (%n) shared_outs(%s = %o) -> tensor<?xi32> {
    %m = memref.alloca() : memref<1xi32>
    memref.store %k, %m[%c0] : memref<1xi32>
    %t = bufferization.to_tensor %m restrict : memref<1xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %s[%i] [1] [1] : tensor<1xi32> into tensor<?xi32>
    }
  }
  return %r : tensor<?xi32>
}
