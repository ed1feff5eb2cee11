// When an scf.if is sunk into the loop body and its result is forwarded twice, the second copy gets
// the else value although the body only runs when the condition holds.
// @tgt is mlir-opt 22 output: --canonicalize
// Report: https://github.com/llvm/llvm-project/issues/219456
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%start: i32, %limit: i32, %fallback: i32) -> i32 {
  %stride = arith.constant 3 : i32
  %out:3 = scf.while (%level = %start) : (i32) -> (i32, i32, i32) {
    %below = arith.cmpi slt, %level, %limit : i32
    %next = scf.if %below -> i32 {
      %up = arith.addi %level, %stride : i32
      scf.yield %up : i32
    } else {
      scf.yield %fallback : i32
    }
    scf.condition(%below) %level, %next, %next : i32, i32, i32
  } do {
  ^bb0(%seen: i32, %unused: i32, %carried: i32):
    scf.yield %carried : i32
  }
  return %out#0 : i32
}

func.func @tgt(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
  %0 = scf.while (%arg3 = %arg0) : (i32) -> i32 {
    %1 = arith.cmpi slt, %arg3, %arg1 : i32
    scf.condition(%1) %arg3 : i32
  } do {
  ^bb0(%arg3: i32):
    scf.yield %arg2 : i32
  }
  return %0 : i32
}
