func.func @f(%m: memref<4xf32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %v = vector.load %m[%c0] : memref<4xf32>, vector<4xf32>
  %r = arith.bitcast %v : vector<4xf32> to vector<4xi32>
  return %r : vector<4xi32>
}
