// `ipowi` is pure, so a poison exponent only makes it poison, which the `select` discards. Its
// routine branches on the exponent.
// @tgt is mlir-opt 22 output: --convert-math-to-funcs
// EXPECT: refuted

func.func @src(%x: i8, %by: i8) -> i8 {
  %c7 = arith.constant 7 : i8
  %c8 = arith.constant 8 : i8
  %exponent = arith.shrui %c7, %by : i8
  %power = math.ipowi %x, %exponent : i8
  %fits = arith.cmpi ult, %by, %c8 : i8
  %r = arith.select %fits, %power, %c7 : i8
  return %r : i8
}

func.func @tgt(%arg0: i8, %arg1: i8) -> i8 {
  %c7_i8 = arith.constant 7 : i8
  %c8_i8 = arith.constant 8 : i8
  %0 = arith.shrui %c7_i8, %arg1 : i8
  %1 = call @__mlir_math_ipowi_i8(%arg0, %0) : (i8, i8) -> i8
  %2 = arith.cmpi ult, %arg1, %c8_i8 : i8
  %3 = arith.select %2, %1, %c7_i8 : i8
  return %3 : i8
}
func.func private @__mlir_math_ipowi_i8(%arg0: i8, %arg1: i8) -> i8 attributes {llvm.linkage = #llvm.linkage<linkonce_odr>} {
  %c0_i8 = arith.constant 0 : i8
  %c1_i8 = arith.constant 1 : i8
  %c-1_i8 = arith.constant -1 : i8
  %0 = arith.cmpi eq, %arg1, %c0_i8 : i8
  cf.cond_br %0, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  return %c1_i8 : i8
^bb2:  // pred: ^bb0
  %1 = arith.cmpi sle, %arg1, %c0_i8 : i8
  cf.cond_br %1, ^bb3, ^bb12(%c1_i8, %arg0, %arg1 : i8, i8, i8)
^bb3:  // pred: ^bb2
  %2 = arith.cmpi eq, %arg0, %c0_i8 : i8
  cf.cond_br %2, ^bb4, ^bb5
^bb4:  // pred: ^bb3
  %3 = arith.divsi %c1_i8, %c0_i8 : i8
  return %3 : i8
^bb5:  // pred: ^bb3
  %4 = arith.cmpi eq, %arg0, %c1_i8 : i8
  cf.cond_br %4, ^bb6, ^bb7
^bb6:  // pred: ^bb5
  return %c1_i8 : i8
^bb7:  // pred: ^bb5
  %5 = arith.cmpi eq, %arg0, %c-1_i8 : i8
  cf.cond_br %5, ^bb8, ^bb11
^bb8:  // pred: ^bb7
  %6 = arith.andi %arg1, %c1_i8 : i8
  %7 = arith.cmpi ne, %6, %c0_i8 : i8
  cf.cond_br %7, ^bb9, ^bb10
^bb9:  // pred: ^bb8
  return %c-1_i8 : i8
^bb10:  // pred: ^bb8
  return %c1_i8 : i8
^bb11:  // pred: ^bb7
  return %c0_i8 : i8
^bb12(%8: i8, %9: i8, %10: i8):  // 2 preds: ^bb2, ^bb16
  %11 = arith.andi %10, %c1_i8 : i8
  %12 = arith.cmpi ne, %11, %c0_i8 : i8
  cf.cond_br %12, ^bb13, ^bb14(%8 : i8)
^bb13:  // pred: ^bb12
  %13 = arith.muli %8, %9 : i8
  cf.br ^bb14(%13 : i8)
^bb14(%14: i8):  // 2 preds: ^bb12, ^bb13
  %15 = arith.shrui %10, %c1_i8 : i8
  %16 = arith.cmpi eq, %15, %c0_i8 : i8
  cf.cond_br %16, ^bb15, ^bb16
^bb15:  // pred: ^bb14
  return %14 : i8
^bb16:  // pred: ^bb14
  %17 = arith.muli %9, %9 : i8
  cf.br ^bb12(%14, %17, %15 : i8, i8, i8)
}
