// The distance between the bounds is computed in i8, wraps to a negative number, and a loop with
// four iterations is removed as empty.
// @tgt is mlir-opt 22 output: --canonicalize
// Report: https://github.com/llvm/llvm-project/pull/179985
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%seed: i32) -> i32 {
  %from = arith.constant -90 : i8
  %to = arith.constant 70 : i8
  %by = arith.constant 40 : i8
  %out = scf.for %k = %from to %to step %by iter_args(%acc = %seed) -> i32 : i8 {
    %twice = arith.addi %acc, %acc : i32
    scf.yield %twice : i32
  }
  return %out : i32
}

func.func @tgt(%arg0: i32) -> i32 {
  return %arg0 : i32
}
