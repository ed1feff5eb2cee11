func.func @f(%x: index, %y: index) -> index {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %a = arith.subi %x, %c8 overflow<nsw> : index
  %h = arith.floordivsi %a, %c2 : index
  %s = arith.addi %h, %y overflow<nsw> : index
  %r = arith.floordivsi %s, %c4 : index
  return %r : index
}
