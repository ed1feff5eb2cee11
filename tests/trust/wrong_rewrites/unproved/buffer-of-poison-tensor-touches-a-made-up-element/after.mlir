func.func @f(%c: i1) -> i1 {
  %false = arith.constant false
  return %false : i1
}
