func.func @f(%x: f32) -> f32 {
  %b = arith.constant 1.1 : f32
  %n = arith.constant 100 : i32
  %r = math.fpowi %b, %n : f32, i32
  return %r : f32
}
