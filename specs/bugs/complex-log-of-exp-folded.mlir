// The logarithm gives the principal angle, which is not the input beyond pi.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%re: f32, %im: f32) -> f32 {
  %z = complex.create %re, %im : complex<f32>
  %e = complex.exp %z : complex<f32>
  %l = complex.log %e : complex<f32>
  %angle = complex.im %l : complex<f32>
  return %angle : f32
}

func.func @tgt(%arg0: f32, %arg1: f32) -> f32 {
  return %arg1 : f32
}
