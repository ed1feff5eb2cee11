// A signed comparison is done in `i8`, where its operands fit only as unsigned numbers.
// @tgt is mlir-opt 22 output: --arith-int-range-narrowing=int-bitwidths-supported=8
// EXPECT: refuted

func.func @src(%x: i8, %y: i8) -> i1 {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %r = arith.cmpi slt, %a, %b : i32
  return %r : i1
}

func.func @tgt(%arg0: i8, %arg1: i8) -> i1 {
  %0 = arith.cmpi slt, %arg0, %arg1 : i8
  return %0 : i1
}
