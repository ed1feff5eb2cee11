// The sum fits in `i8` only as an unsigned number, and keeps its `nsw`.
// @tgt is mlir-opt 22 output: --arith-int-range-narrowing=int-bitwidths-supported=8
// EXPECT: refuted

func.func @src(%x: i8) -> i32 {
  %c127 = arith.constant 127 : i32
  %wide = arith.extui %x : i8 to i32
  %low = arith.andi %wide, %c127 : i32
  %r = arith.addi %low, %c127 overflow<nsw> : i32
  return %r : i32
}

func.func @tgt(%arg0: i8) -> i32 {
  %c127_i8 = arith.constant 127 : i8
  %0 = arith.andi %arg0, %c127_i8 : i8
  %1 = arith.addi %0, %c127_i8 overflow<nsw> : i8
  %2 = arith.extui %1 : i8 to i32
  return %2 : i32
}
