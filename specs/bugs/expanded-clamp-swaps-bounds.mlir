// The value is held below the lower bound and then above the upper one, so the result is always the
// upper bound.
// @tgt is mlir-opt 22 output: --math-expand-ops
// EXPECT: refuted

func.func @src(%x: f32, %low: f32, %high: f32) -> f32 {
  %r = math.clampf %x to [%low, %high] : f32
  return %r : f32
}

func.func @tgt(%arg0: f32, %arg1: f32, %arg2: f32) -> f32 {
  %0 = arith.minimumf %arg0, %arg1 : f32
  %1 = arith.maximumf %0, %arg2 : f32
  return %1 : f32
}
