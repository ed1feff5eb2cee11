func.func @f(%x: index) -> i1 {
  %r = arith.constant true
  return %r : i1
}
