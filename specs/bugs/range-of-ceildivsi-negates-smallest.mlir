// The range analysis takes the quotient of the smallest integer to be positive.
// @tgt is mlir-opt 22 output: --int-range-optimizations
// EXPECT: refuted

func.func @src() -> i8 {
  %smallest = arith.constant -128 : i8
  %c2 = arith.constant 2 : i8
  %q = arith.ceildivsi %smallest, %c2 : i8
  return %q : i8
}

func.func @tgt() -> i8 {
  %c64_i8 = arith.constant 64 : i8
  return %c64_i8 : i8
}
