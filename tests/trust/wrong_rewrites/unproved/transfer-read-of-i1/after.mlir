func.func @f(%m: memref<2xi1>) -> vector<2xi1> {
  %c0 = arith.constant 0 : index
  %p = arith.constant false
  %v = vector.transfer_read %m[%c0], %p {in_bounds = [true]} : memref<2xi1>, vector<2xi1>
  return %v : vector<2xi1>
}
