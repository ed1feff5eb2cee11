func.func private @minus(%v: f32) -> f32 {
  %n = arith.negf %v : f32
  return %n : f32
}
func.func @f(%x: f32, %z: f32) -> i1 {
  %y = arith.addf %x, %z : f32
  %a = arith.bitcast %y : f32 to i32
  %n = func.call @minus(%z) : (f32) -> f32
  %w = arith.subf %x, %n : f32
  %b = arith.bitcast %w : f32 to i32
  %r = arith.cmpi eq, %a, %b : i32
  return %r : i1
}
