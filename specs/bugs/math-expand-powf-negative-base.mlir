// The logarithm of a negative base is NaN even when the power is a whole number.
// @tgt is mlir-opt 22 output: --math-expand-ops
// EXPECT: refuted

func.func @src(%base: f32, %power: f32) -> f32 {
  %out = math.powf %base, %power : f32
  return %out : f32
}

func.func @tgt(%arg0: f32, %arg1: f32) -> f32 {
  %0 = math.log %arg0 : f32
  %1 = arith.mulf %arg1, %0 : f32
  %2 = math.exp %1 : f32
  return %2 : f32
}
