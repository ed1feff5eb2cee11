func.func @f(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %r = arith.minsi %n, %c1 : index
  return %r : index
}
