func.func @f(%x: index) -> index {
  %c = arith.constant 4 : index
  %c2 = arith.constant 2 : index
  %a = arith.subi %x, %c overflow<nsw> : index
  %s = arith.addi %a, %c2 overflow<nsw> : index
  %r = arith.floordivsi %s, %c : index
  return %r : index
}
