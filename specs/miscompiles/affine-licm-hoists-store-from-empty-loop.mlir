// A loop-invariant store is hoisted out of a loop that may run zero times.
// @tgt is mlir-opt 22 output: --affine-loop-invariant-code-motion
// Report: https://github.com/llvm/llvm-project/pull/189165
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%flags: memref<3xi32>, %count: index, %mark: i32) {
  affine.for %k = 0 to %count {
    affine.store %mark, %flags[1] : memref<3xi32>
  }
  return
}

func.func @tgt(%arg0: memref<3xi32>, %arg1: index, %arg2: i32) {
  affine.store %arg2, %arg0[1] : memref<3xi32>
  affine.for %arg3 = 0 to %arg1 {
  }
  return
}
