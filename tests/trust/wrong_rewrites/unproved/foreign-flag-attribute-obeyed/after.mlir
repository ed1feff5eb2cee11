func.func @f(%a: i32) -> i1 {
  %r = arith.constant true
  return %r : i1
}
