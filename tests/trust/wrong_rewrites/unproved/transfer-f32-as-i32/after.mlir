func.func @f(%m: memref<4xf32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %p = arith.constant 0.0 : f32
  %r = vector.transfer_read %m[%c0], %p {in_bounds = [true]} : memref<4xf32>, vector<4xi32>
  return %r : vector<4xi32>
}
