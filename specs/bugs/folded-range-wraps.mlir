// The factor of the counter moves into the bounds, where the product can wrap, so an empty loop
// runs.
// @tgt is mlir-opt 22 output: --pass-pipeline="builtin.module(func.func(scf-for-loop-range-folding))"
// EXPECT: refuted

func.func @src(%last: memref<i8>, %end: i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c4 = arith.constant 4 : i8
  scf.for %i = %c0 to %end step %c1 : i8 {
    %at = arith.muli %i, %c4 : i8
    memref.store %at, %last[] : memref<i8>
  }
  return
}

func.func @tgt(%arg0: memref<i8>, %arg1: i8) {
  %c0_i8 = arith.constant 0 : i8
  %c1_i8 = arith.constant 1 : i8
  %c4_i8 = arith.constant 4 : i8
  %0 = arith.muli %c0_i8, %c4_i8 : i8
  %1 = arith.muli %arg1, %c4_i8 : i8
  %2 = arith.muli %c1_i8, %c4_i8 : i8
  scf.for %arg2 = %0 to %1 step %2  : i8 {
    memref.store %arg2, %arg0[] : memref<i8>
  }
  return
}
