// The counter of an unsigned loop is given the range of a signed one, so it is taken never to be
// negative.
// @tgt is mlir-opt 22 output: --int-range-optimizations
// EXPECT: refuted

func.func @src(%last: memref<i1>, %end: i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  scf.for unsigned %i = %c0 to %end step %c1 : i8 {
    %is_high = arith.cmpi slt, %i, %c0 : i8
    memref.store %is_high, %last[] : memref<i1>
  }
  return
}

func.func @tgt(%arg0: memref<i1>, %arg1: i8) {
  %false = arith.constant false
  %c0_i8 = arith.constant 0 : i8
  %c1_i8 = arith.constant 1 : i8
  scf.for unsigned %arg2 = %c0_i8 to %arg1 step %c1_i8  : i8 {
    memref.store %false, %arg0[] : memref<i1>
  }
  return
}
