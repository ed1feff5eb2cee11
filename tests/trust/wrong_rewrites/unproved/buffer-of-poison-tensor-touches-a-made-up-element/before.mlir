func.func @f(%c: i1) -> i1 {
  %c0 = arith.constant 0 : index
  %p = ub.poison : tensor<?xi32>
  %e = tensor.empty(%c0) : tensor<?xi32>
  %t = arith.select %c, %p, %e : tensor<?xi32>
  %b = bufferization.to_buffer %t : tensor<?xi32> to memref<?xi32>
  %a = memref.alloca(%c0) : memref<?xi32>
  memref.copy %b, %a : memref<?xi32> to memref<?xi32>
  return %c : i1
}
