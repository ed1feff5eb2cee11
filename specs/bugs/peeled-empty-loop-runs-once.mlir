// Where the upper bound is below the lower one, the split point can lie below both, and the
// remainder loop then runs.
// @tgt is mlir-opt 22 output: --scf-for-loop-peeling
// EXPECT: refuted

func.func @src(%flag: memref<i32>, %end: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %end step %c2 {
    memref.store %x, %flag[] : memref<i32>
  }
  return
}

func.func @tgt(%arg0: memref<i32>, %arg1: index, %arg2: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = affine.apply affine_map<()[s0, s1, s2] -> (s1 - (s1 - s0) mod s2)>()[%c0, %arg1, %c2]
  scf.for %arg3 = %c0 to %0 step %c2 {
    memref.store %arg2, %arg0[] : memref<i32>
  }
  scf.for %arg3 = %0 to %arg1 step %c2 {
    memref.store %arg2, %arg0[] : memref<i32>
  }
  return
}
