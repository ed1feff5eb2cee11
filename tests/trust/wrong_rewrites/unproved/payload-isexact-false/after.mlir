func.func @f(%a: i32) -> i32 {
  %c = arith.constant 1 : i32
  %r = arith.shrsi %a, %c : i32
  return %r : i32
}
