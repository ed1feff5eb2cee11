// The input of arith-expand-ceildivsi-min-value.mlir, compiled correctly.
// Report: https://github.com/llvm/llvm-project/pull/133774
// The verdict is model-labelled.
// EXPECT: proved

func.func @src(%num: i16, %den: i16) -> i16 {
  %quot = arith.ceildivsi %num, %den : i16
  return %quot : i16
}

func.func @tgt(%arg0: i16, %arg1: i16) -> i16 {
  %c0_i16 = arith.constant 0 : i16
  %c1_i16 = arith.constant 1 : i16
  %0 = arith.divsi %arg0, %arg1 : i16
  %1 = arith.muli %0, %arg1 : i16
  %2 = arith.cmpi ne, %arg0, %1 : i16
  %3 = arith.cmpi slt, %arg0, %c0_i16 : i16
  %4 = arith.cmpi slt, %arg1, %c0_i16 : i16
  %5 = arith.cmpi eq, %3, %4 : i1
  %6 = arith.andi %2, %5 : i1
  %7 = arith.addi %0, %c1_i16 : i16
  %8 = arith.select %6, %7, %0 : i16
  return %8 : i16
}
