// `maximumf` orders -0 below +0. The comparison that replaces it does not, and takes the second.
// @tgt is mlir-opt 22 output: --arith-expand
// EXPECT: refuted

func.func @src(%x: f32, %y: f32) -> f32 {
  %r = arith.maximumf %x, %y : f32
  return %r : f32
}

func.func @tgt(%arg0: f32, %arg1: f32) -> f32 {
  %0 = arith.cmpf ugt, %arg0, %arg1 : f32
  %1 = arith.select %0, %arg0, %arg1 : f32
  %2 = arith.cmpf uno, %arg1, %arg1 : f32
  %3 = arith.select %2, %arg1, %1 : f32
  return %3 : f32
}
