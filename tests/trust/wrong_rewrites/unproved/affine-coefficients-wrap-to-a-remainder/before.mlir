func.func @f(%b: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = arith.select %b, %c1, %c0 : index
  %r = arith.subi %x, %c1 : index
  return %r : index
}
