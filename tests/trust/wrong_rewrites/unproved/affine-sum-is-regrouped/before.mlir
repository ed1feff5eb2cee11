func.func @f(%x: index, %y: index) -> index {
  %c = arith.constant 4 : index
  %a = arith.subi %x, %c overflow<nsw> : index
  %s = arith.addi %a, %y overflow<nsw> : index
  %r = arith.floordivsi %s, %c : index
  return %r : index
}
