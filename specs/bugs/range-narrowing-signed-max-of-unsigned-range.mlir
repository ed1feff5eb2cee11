// A signed maximum is done in i8 although the values only fit as unsigned.
// @tgt is mlir-opt 22 output: --arith-int-range-narrowing=int-bitwidths-supported=8
// EXPECT: refuted

func.func @src(%byte: i8) -> i32 {
  %five = arith.constant 5 : i32
  %wide = arith.extui %byte : i8 to i32
  %out = arith.maxsi %wide, %five : i32
  return %out : i32
}

func.func @tgt(%arg0: i8) -> i32 {
  %c5_i8 = arith.constant 5 : i8
  %0 = arith.maxsi %arg0, %c5_i8 : i8
  %1 = arith.extui %0 : i8 to i32
  return %1 : i32
}
