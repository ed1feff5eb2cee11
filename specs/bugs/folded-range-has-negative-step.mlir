// A negative factor of the counter moves into the step, which must be positive.
// @tgt is mlir-opt 22 output: --pass-pipeline="builtin.module(func.func(scf-for-loop-range-folding))"
// EXPECT: refuted

func.func @src(%last: memref<index>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %factor = arith.constant -1 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %at = arith.muli %i, %factor : index
    memref.store %at, %last[] : memref<index>
  }
  return
}

func.func @tgt(%arg0: memref<index>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c-1 = arith.constant -1 : index
  %0 = arith.muli %c0, %c-1 : index
  %1 = arith.muli %c3, %c-1 : index
  %2 = arith.muli %c1, %c-1 : index
  scf.for %arg1 = %0 to %1 step %2 {
    memref.store %arg1, %arg0[] : memref<index>
  }
  return
}
