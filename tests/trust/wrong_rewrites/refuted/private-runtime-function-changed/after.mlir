func.func private @fmodf(%x: f32, %y: f32) -> f32 {
  return %y : f32
}
func.func @g(%x: f32) -> f32 {
  %r = call @fmodf(%x, %x) : (f32, f32) -> f32
  return %r : f32
}
func.func @f(%x: f32, %y: f32) -> f32 {
  %r = arith.remf %x, %y : f32
  return %r : f32
}
