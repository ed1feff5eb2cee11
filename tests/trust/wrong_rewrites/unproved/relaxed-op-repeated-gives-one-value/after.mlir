func.func private @id(%x: f32) -> f32 {
  return %x : f32
}
func.func @f(%a: f32, %b: f32, %c: f32) -> i1 {
  %m = arith.mulf %a, %b fastmath<contract> : f32
  %r = arith.addf %m, %c fastmath<contract> : f32
  %a2 = call @id(%a) : (f32) -> f32
  %m2 = arith.mulf %a2, %b fastmath<contract> : f32
  %n = call @id(%m2) : (f32) -> f32
  %s = arith.addf %n, %c fastmath<contract> : f32
  %e = arith.cmpf ueq, %r, %s : f32
  return %e : i1
}
