func.func @f(%x: f32) -> f32 {
  %c = arith.constant 3.0 : f32
  %one = arith.constant 1.0 : f32
  %q = arith.divf %x, %c : f32
  %r = arith.divf %q, %one fastmath<arcp> : f32
  return %r : f32
}
