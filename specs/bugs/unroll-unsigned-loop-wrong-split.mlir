// The bound 131 is read as negative, so the loop is split at a point that is no multiple of the
// factor.
// @tgt is mlir-opt 22 output: --test-loop-unrolling=unroll-factor=7
// EXPECT: refuted

func.func @src(%seed: i32) -> i32 {
  %from = arith.constant 0 : i8
  %to = arith.constant 131 : i8
  %one = arith.constant 1 : i8
  %three = arith.constant 3 : i32
  %out = scf.for unsigned %i = %from to %to step %one iter_args(%acc = %seed) -> i32 : i8 {
    %next = arith.addi %acc, %three : i32
    scf.yield %next : i32
  }
  return %out : i32
}

func.func @tgt(%arg0: i32) -> i32 {
  %c0_i8 = arith.constant 0 : i8
  %c-125_i8 = arith.constant -125 : i8
  %c1_i8 = arith.constant 1 : i8
  %c3_i32 = arith.constant 3 : i32
  %c-128_i8 = arith.constant -128 : i8
  %c7_i8 = arith.constant 7 : i8
  %0 = scf.for unsigned %arg1 = %c0_i8 to %c-128_i8 step %c7_i8 iter_args(%arg2 = %arg0) -> (i32)  : i8 {
    %2 = arith.addi %arg2, %c3_i32 : i32
    %3 = arith.addi %2, %c3_i32 : i32
    %4 = arith.addi %3, %c3_i32 : i32
    %5 = arith.addi %4, %c3_i32 : i32
    %6 = arith.addi %5, %c3_i32 : i32
    %7 = arith.addi %6, %c3_i32 : i32
    %8 = arith.addi %7, %c3_i32 : i32
    scf.yield %8 : i32
  }
  %1 = scf.for unsigned %arg1 = %c-128_i8 to %c-125_i8 step %c1_i8 iter_args(%arg2 = %0) -> (i32)  : i8 {
    %2 = arith.addi %arg2, %c3_i32 : i32
    scf.yield %2 : i32
  }
  return %1 : i32
}
