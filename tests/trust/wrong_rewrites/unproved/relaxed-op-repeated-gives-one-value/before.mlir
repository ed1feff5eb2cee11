func.func private @id(%x: f32) -> f32 {
  return %x : f32
}
func.func @f(%a: f32, %b: f32, %c: f32) -> i1 {
  %m = arith.mulf %a, %b fastmath<contract> : f32
  %r = arith.addf %m, %c fastmath<contract> : f32
  %e = arith.cmpf ueq, %r, %r : f32
  return %e : i1
}
