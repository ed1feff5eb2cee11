func.func @f() -> f32 {
  %r = arith.constant 0x3C7FFAAB : f32
  return %r : f32
}
