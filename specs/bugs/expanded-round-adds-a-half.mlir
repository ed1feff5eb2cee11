// A half is added and the sum is truncated, but the sum of a half and the number just below it
// rounds to 1.
// @tgt is mlir-opt 22 output: --math-expand-ops=ops=round
// EXPECT: refuted

func.func @src(%x: f32) -> f32 {
  %below_half = arith.constant 0.49999997 : f32
  %small = arith.minimumf %x, %below_half : f32
  %r = math.round %small : f32
  return %r : f32
}

func.func @tgt(%arg0: f32) -> f32 {
  %c255_i32 = arith.constant 255 : i32
  %c127_i32 = arith.constant 127 : i32
  %c23_i32 = arith.constant 23 : i32
  %cst = arith.constant 5.000000e-01 : f32
  %cst_0 = arith.constant 0.49999997 : f32
  %0 = arith.minimumf %arg0, %cst_0 : f32
  %1 = math.copysign %cst, %0 : f32
  %2 = arith.addf %0, %1 : f32
  %3 = arith.fptosi %2 : f32 to i64
  %4 = arith.sitofp %3 : i64 to f32
  %5 = math.copysign %4, %2 : f32
  %6 = arith.bitcast %0 : f32 to i32
  %7 = arith.shrui %6, %c23_i32 : i32
  %8 = arith.andi %7, %c255_i32 : i32
  %9 = arith.subi %8, %c127_i32 : i32
  %10 = arith.cmpi sge, %9, %c23_i32 : i32
  %11 = arith.select %10, %0, %5 : f32
  return %11 : f32
}
