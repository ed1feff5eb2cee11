// The input of while-move-if-down-duplicate-operand.mlir, compiled correctly.
// Report: https://github.com/llvm/llvm-project/issues/219456
// The verdict is model-labelled.
// EXPECT: proved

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
  %c3_i32 = arith.constant 3 : i32
  %0:2 = scf.while (%arg3 = %arg0) : (i32) -> (i32, i32) {
    %1 = arith.cmpi slt, %arg3, %arg1 : i32
    %2 = scf.if %1 -> (i32) {
      %3 = arith.addi %arg3, %c3_i32 : i32
      scf.yield %3 : i32
    } else {
      scf.yield %arg2 : i32
    }
    scf.condition(%1) %arg3, %2 : i32, i32
  } do {
  ^bb0(%arg3: i32, %arg4: i32):
    scf.yield %arg4 : i32
  }
  return %0#0 : i32
}
