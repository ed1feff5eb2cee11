func.func private @copysignf(f32, f32) -> f32
func.func private @zero() -> f32 {
  %z = arith.constant -0.0 : f32
  return %z : f32
}
func.func @f(%x: f32) -> f32 {
  %one = arith.constant 1.0 : f32
  %z = call @zero() : () -> f32
  %n = arith.subf %z, %x : f32
  %r = call @copysignf(%one, %n) : (f32, f32) -> f32
  return %r : f32
}
