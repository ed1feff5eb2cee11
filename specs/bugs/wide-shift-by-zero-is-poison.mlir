// A shift by 0 moves one half by its whole width, which is poison, into the other half.
// @tgt is mlir-opt 22 output: --arith-emulate-wide-int=widest-int-supported=32
// EXPECT: refuted

func.func @src(%high: i32, %by: i32) -> i32 {
  %c32 = arith.constant 32 : i64
  %wide = arith.extui %high : i32 to i64
  %x = arith.shli %wide, %c32 : i64
  %amount = arith.extui %by : i32 to i64
  %shifted = arith.shrui %x, %amount : i64
  %low = arith.trunci %shifted : i64 to i32
  return %low : i32
}

func.func @tgt(%arg0: i32, %arg1: i32) -> i32 {
  %cst = arith.constant dense<[32, 0]> : vector<2xi32>
  %cst_0 = arith.constant dense<0> : vector<2xi32>
  %0 = vector.insert %arg0, %cst_0 [0] : i32 into vector<2xi32>
  %1 = vector.extract %0[0] : i32 from vector<2xi32>
  %2 = vector.extract %0[1] : i32 from vector<2xi32>
  %3 = vector.extract %cst[0] : i32 from vector<2xi32>
  %c0_i32 = arith.constant 0 : i32
  %c32_i32 = arith.constant 32 : i32
  %4 = arith.cmpi uge, %3, %c32_i32 : i32
  %5 = arith.shli %1, %3 : i32
  %6 = arith.select %4, %c0_i32, %5 : i32
  %7 = arith.select %4, %c32_i32, %3 : i32
  %8 = arith.subi %c32_i32, %7 : i32
  %9 = arith.shrui %1, %8 : i32
  %10 = arith.subi %3, %c32_i32 : i32
  %11 = arith.shli %1, %10 : i32
  %12 = arith.shli %2, %3 : i32
  %13 = arith.select %4, %c0_i32, %12 : i32
  %14 = arith.select %4, %11, %9 : i32
  %15 = arith.ori %14, %13 : i32
  %cst_1 = arith.constant dense<0> : vector<2xi32>
  %16 = vector.insert %6, %cst_1 [0] : i32 into vector<2xi32>
  %17 = vector.insert %15, %16 [1] : i32 into vector<2xi32>
  %cst_2 = arith.constant dense<0> : vector<2xi32>
  %18 = vector.insert %arg1, %cst_2 [0] : i32 into vector<2xi32>
  %19 = vector.extract %17[0] : i32 from vector<2xi32>
  %20 = vector.extract %17[1] : i32 from vector<2xi32>
  %21 = vector.extract %18[0] : i32 from vector<2xi32>
  %c0_i32_3 = arith.constant 0 : i32
  %c32_i32_4 = arith.constant 32 : i32
  %22 = arith.cmpi uge, %21, %c32_i32_4 : i32
  %23 = arith.shrui %19, %21 : i32
  %24 = arith.select %22, %c0_i32_3, %23 : i32
  %25 = arith.shrui %20, %21 : i32
  %26 = arith.select %22, %c0_i32_3, %25 : i32
  %27 = arith.select %22, %c32_i32_4, %21 : i32
  %28 = arith.subi %c32_i32_4, %27 : i32
  %29 = arith.shli %20, %28 : i32
  %30 = arith.subi %21, %c32_i32_4 : i32
  %31 = arith.shrui %20, %30 : i32
  %32 = arith.select %22, %31, %29 : i32
  %33 = arith.ori %24, %32 : i32
  %cst_5 = arith.constant dense<0> : vector<2xi32>
  %34 = vector.insert %33, %cst_5 [0] : i32 into vector<2xi32>
  %35 = vector.insert %26, %34 [1] : i32 into vector<2xi32>
  %36 = vector.extract %35[0] : i32 from vector<2xi32>
  return %36 : i32
}
