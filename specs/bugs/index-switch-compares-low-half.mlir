// The index is cut to 32 bits before it is compared, so 2^32 + 1 takes case 1.
// @tgt is mlir-opt 22 output: --convert-scf-to-cf
// EXPECT: refuted

func.func @src(%i: index, %x: i32, %y: i32) -> i32 {
  %r = scf.index_switch %i -> i32
  case 1 {
    scf.yield %x : i32
  }
  default {
    scf.yield %y : i32
  }
  return %r : i32
}

func.func @tgt(%arg0: index, %arg1: i32, %arg2: i32) -> i32 {
  %0 = arith.index_cast %arg0 : index to i32
  cf.switch %0 : i32, [
    default: ^bb2,
    1: ^bb1
  ]
^bb1:  // pred: ^bb0
  cf.br ^bb3(%arg1 : i32)
^bb2:  // pred: ^bb0
  cf.br ^bb3(%arg2 : i32)
^bb3(%1: i32):  // 2 preds: ^bb1, ^bb2
  return %1 : i32
}
