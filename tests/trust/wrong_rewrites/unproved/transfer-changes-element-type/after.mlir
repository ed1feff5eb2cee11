func.func @f(%m: memref<16xi8>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %p = arith.constant 0 : i8
  %v = vector.transfer_read %m[%c0], %p {in_bounds = [true]} : memref<16xi8>, vector<4xi32>
  return %v : vector<4xi32>
}
