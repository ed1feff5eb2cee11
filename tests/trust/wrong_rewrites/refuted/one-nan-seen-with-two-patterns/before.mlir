func.func @f(%x: f32, %z: f32) -> i1 {
  %y = arith.addf %x, %z : f32
  %a = arith.bitcast %y : f32 to i32
  %b = arith.bitcast %y : f32 to i32
  %r = arith.cmpi eq, %a, %b : i32
  return %r : i1
}
