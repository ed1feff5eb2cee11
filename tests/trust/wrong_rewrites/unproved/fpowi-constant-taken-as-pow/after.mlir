func.func @f(%x: f32) -> f32 {
  %b = arith.constant 1.1 : f32
  %n = arith.constant 100.0 : f32
  %r = math.powf %b, %n : f32
  return %r : f32
}
