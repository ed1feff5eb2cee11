// The last vector has no mask, so it writes past the end of the loop.
// @tgt is mlir-opt 22 output: --affine-super-vectorize=virtual-vector-size=2
// EXPECT: refuted

func.func @src(%m: memref<4xi32>, %x: i32) {
  affine.for %i = 0 to 3 {
    affine.store %x, %m[%i] : memref<4xi32>
  }
  return
}

func.func @tgt(%arg0: memref<4xi32>, %arg1: i32) {
  %0 = vector.broadcast %arg1 : i32 to vector<2xi32>
  affine.for %arg2 = 0 to 3 step 2 {
    vector.transfer_write %0, %arg0[%arg2] : vector<2xi32>, memref<4xi32>
  }
  return
}
