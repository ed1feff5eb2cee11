func.func @f(%m: memref<8xi1>, %i: index) -> i1 {
  %c0 = arith.constant 0 : index
  %p = arith.constant false
  %v = vector.transfer_read %m[%c0], %p : memref<8xi1>, vector<[1]xi1>
  %r = vector.extract %v[%i] : i1 from vector<[1]xi1>
  return %r : i1
}
