func.func @f(%m: memref<8xi1>, %t: tensor<2xi1>) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %p = arith.constant false
  %v = vector.transfer_read %m[%c0], %p {in_bounds = [true]} : memref<8xi1>, vector<8xi1>
  %r = vector.extract %v[1] : i1 from vector<8xi1>
  return %r : i1
}
