// `(x - y) + y` folds to `x` with no fastmath flag, though the difference rounds or overflows.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%a: f32, %b: f32) -> f32 {
  %x = complex.create %a, %a : complex<f32>
  %y = complex.create %b, %b : complex<f32>
  %difference = complex.sub %x, %y : complex<f32>
  %sum = complex.add %difference, %y : complex<f32>
  %r = complex.re %sum : complex<f32>
  return %r : f32
}

func.func @tgt(%arg0: f32, %arg1: f32) -> f32 {
  return %arg0 : f32
}
