// arith.remui is treated as safe to speculate and is hoisted out of a loop that may not run, which
// adds a division by zero.
// @tgt is mlir-opt 22 output: --loop-invariant-code-motion
// Report: https://github.com/llvm/llvm-project/pull/188263
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%rounds: index, %total: i32, %share: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sum = scf.for %k = %c0 to %rounds step %c1 iter_args(%acc = %total) -> i32 {
    %left = arith.remui %total, %share : i32
    %more = arith.addi %acc, %left : i32
    scf.yield %more : i32
  }
  return %sum : i32
}

func.func @tgt(%arg0: index, %arg1: i32, %arg2: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = arith.remui %arg1, %arg2 : i32
  %1 = scf.for %arg3 = %c0 to %arg0 step %c1 iter_args(%arg4 = %arg1) -> (i32) {
    %2 = arith.addi %arg4, %0 : i32
    scf.yield %2 : i32
  }
  return %1 : i32
}
