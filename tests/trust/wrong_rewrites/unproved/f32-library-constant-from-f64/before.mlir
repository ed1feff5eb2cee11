func.func @f() -> f32 {
  %c = arith.constant 0.015625 : f32
  %r = math.tanh %c : f32
  return %r : f32
}
