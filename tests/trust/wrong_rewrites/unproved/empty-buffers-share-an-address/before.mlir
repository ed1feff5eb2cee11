func.func @f(%n: index) -> i1 {
  %r = arith.constant false
  return %r : i1
}
