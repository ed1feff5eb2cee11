// The two trip counts are multiplied in the type of the counters, where 16 times 16 is 0.
// @tgt is mlir-opt 22 output: --pass-pipeline="builtin.module(func.func(affine-loop-coalescing))"
// EXPECT: refuted

func.func @src(%flag: memref<i32>, %x: i32) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c16 = arith.constant 16 : i8
  scf.for %i = %c0 to %c16 step %c1 : i8 {
    scf.for %j = %c0 to %c16 step %c1 : i8 {
      memref.store %x, %flag[] : memref<i32>
    }
  }
  return
}

func.func @tgt(%arg0: memref<i32>, %arg1: i32) {
  %c0_i8 = arith.constant 0 : i8
  %c1_i8 = arith.constant 1 : i8
  %c16_i8 = arith.constant 16 : i8
  %0 = arith.muli %c16_i8, %c16_i8 : i8
  scf.for %arg2 = %c0_i8 to %0 step %c1_i8  : i8 {
    %1 = arith.remsi %arg2, %c16_i8 : i8
    %2 = arith.divsi %arg2, %c16_i8 : i8
    memref.store %arg1, %arg0[] : memref<i32>
  }
  return
}
