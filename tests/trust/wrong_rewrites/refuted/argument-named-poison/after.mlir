func.func @f(%a: i32, %a.poison: i1) -> i32 {
  %c0 = arith.constant 0 : i32
  %r = arith.select %a.poison, %c0, %a : i32
  return %r : i32
}
