// The signed shift becomes an unsigned one, whose result no longer fits as the truncation's `nsw`
// promises.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%x: i32) -> i1 {
  %c0 = arith.constant 0 : i8
  %c24 = arith.constant 24 : i32
  %top = arith.shrsi %x, %c24 : i32
  %byte = arith.trunci %top overflow<nsw> : i32 to i8
  %r = arith.cmpi slt, %byte, %c0 : i8
  return %r : i1
}

func.func @tgt(%arg0: i32) -> i1 {
  %c0_i8 = arith.constant 0 : i8
  %c24_i32 = arith.constant 24 : i32
  %0 = arith.shrui %arg0, %c24_i32 : i32
  %1 = arith.trunci %0 overflow<nsw> : i32 to i8
  %2 = arith.cmpi slt, %1, %c0_i8 : i8
  return %2 : i1
}
