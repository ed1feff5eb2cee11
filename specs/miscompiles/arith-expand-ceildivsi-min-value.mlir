// The expansion negates the dividend, which wraps for the smallest value and flips the sign of the
// result.
// @tgt is mlir-opt 20 output: --arith-expand
// Report: https://github.com/llvm/llvm-project/pull/133774
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%num: i16, %den: i16) -> i16 {
  %quot = arith.ceildivsi %num, %den : i16
  return %quot : i16
}

func.func @tgt(%arg0: i16, %arg1: i16) -> i16 {
  %c1_i16 = arith.constant 1 : i16
  %c0_i16 = arith.constant 0 : i16
  %c-1_i16 = arith.constant -1 : i16
  %0 = arith.cmpi sgt, %arg1, %c0_i16 : i16
  %1 = arith.select %0, %c-1_i16, %c1_i16 : i16
  %2 = arith.addi %1, %arg0 : i16
  %3 = arith.divsi %2, %arg1 : i16
  %4 = arith.addi %c1_i16, %3 : i16
  %5 = arith.subi %c0_i16, %arg0 : i16
  %6 = arith.divsi %5, %arg1 : i16
  %7 = arith.subi %c0_i16, %6 : i16
  %8 = arith.cmpi slt, %arg0, %c0_i16 : i16
  %9 = arith.cmpi sgt, %arg0, %c0_i16 : i16
  %10 = arith.cmpi slt, %arg1, %c0_i16 : i16
  %11 = arith.cmpi sgt, %arg1, %c0_i16 : i16
  %12 = arith.andi %8, %10 : i1
  %13 = arith.andi %9, %11 : i1
  %14 = arith.ori %12, %13 : i1
  %15 = arith.select %14, %4, %7 : i16
  return %15 : i16
}
