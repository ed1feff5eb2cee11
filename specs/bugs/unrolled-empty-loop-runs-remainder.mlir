// The remainder loop starts at the bound rounded down, which for a negative bound lies below it, so
// an empty loop runs.
// @tgt is mlir-opt 22 output: --pass-pipeline="builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))"
// EXPECT: refuted

func.func @src(%flag: memref<i32>, %end: index, %x: i32) {
  affine.for %i = 0 to %end {
    affine.store %x, %flag[] : memref<i32>
  }
  return
}

func.func @tgt(%arg0: memref<i32>, %arg1: index, %arg2: i32) {
  affine.for %arg3 = 0 to affine_map<()[s0] -> ((s0 floordiv 2) * 2)>()[%arg1] step 2 {
    affine.store %arg2, %arg0[] : memref<i32>
    affine.store %arg2, %arg0[] : memref<i32>
  }
  affine.for %arg3 = affine_map<()[s0] -> ((s0 floordiv 2) * 2)>()[%arg1] to %arg1 {
    affine.store %arg2, %arg0[] : memref<i32>
  }
  return
}
