// The operands and the result fit in `i8`, but an amount of 8 or more is too much for a shift of
// that type.
// @tgt is mlir-opt 22 output: --arith-int-range-narrowing=int-bitwidths-supported=8
// EXPECT: refuted

func.func @src(%x: i8, %by: i8) -> i64 {
  %c63 = arith.constant 63 : i64
  %wide = arith.extui %x : i8 to i64
  %any = arith.extui %by : i8 to i64
  %amount = arith.andi %any, %c63 : i64
  %r = arith.shrui %wide, %amount : i64
  return %r : i64
}

func.func @tgt(%arg0: i8, %arg1: i8) -> i64 {
  %c63_i8 = arith.constant 63 : i8
  %0 = arith.andi %arg1, %c63_i8 : i8
  %1 = arith.shrui %arg0, %0 : i8
  %2 = arith.extui %1 : i8 to i64
  return %2 : i64
}
