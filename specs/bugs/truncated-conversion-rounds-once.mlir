// Rounding to `f64` and then to `f32` is not the same as rounding to `f32` at once.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%x: i64) -> f32 {
  %wide = arith.sitofp %x : i64 to f64
  %r = arith.truncf %wide : f64 to f32
  return %r : f32
}

func.func @tgt(%arg0: i64) -> f32 {
  %0 = arith.sitofp %arg0 : i64 to f32
  return %0 : f32
}
