func.func @f(%m: memref<2xi24>) -> i24 {
  %c0 = arith.constant 0 : index
  %p = arith.constant 0 : i24
  %v = vector.transfer_read %m[%c0], %p {in_bounds = [true]} : memref<2xi24>, vector<2xi24>
  %r = vector.extract %v[1] : i24 from vector<2xi24>
  return %r : i24
}
