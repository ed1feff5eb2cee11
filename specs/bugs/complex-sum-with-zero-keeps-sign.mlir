// Adding (0, 0) folds away, though -0 + 0 is 0.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%a: f32) -> f32 {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %x = complex.create %a, %a : complex<f32>
  %sum = complex.add %x, %zero : complex<f32>
  %r = complex.re %sum : complex<f32>
  return %r : f32
}

func.func @tgt(%arg0: f32) -> f32 {
  return %arg0 : f32
}
