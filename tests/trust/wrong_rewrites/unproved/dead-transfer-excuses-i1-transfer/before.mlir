func.func @f(%m: memref<8xi1>, %t: tensor<2xi1>) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %p = arith.constant false
  %d = vector.transfer_read %t[%c0], %p : tensor<2xi1>, vector<2xi1>
  %r = memref.load %m[%c1] : memref<8xi1>
  return %r : i1
}
