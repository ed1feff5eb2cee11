// The mask around a transfer replaces the transfer's own, so lanes that the latter turns off are
// written.
// @tgt is mlir-opt 22 output: --lower-vector-mask
// EXPECT: refuted

func.func @src(%m: memref<2xi32>, %v: vector<2xi32>, %outer: vector<2xi1>, %own: vector<2xi1>) {
  %c0 = arith.constant 0 : index
  vector.mask %outer {
    vector.transfer_write %v, %m[%c0], %own {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
  } : vector<2xi1>
  return
}

func.func @tgt(%arg0: memref<2xi32>, %arg1: vector<2xi32>, %arg2: vector<2xi1>, %arg3: vector<2xi1>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %arg1, %arg0[%c0], %arg2 {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
  return
}
