func.func @f(%x: index) -> index {
  %c = arith.constant 4611686018427387904 : index
  %c2 = arith.constant 2 : index
  %a = arith.addi %x, %c overflow<nsw> : index
  %s = arith.addi %a, %c overflow<nsw> : index
  %r = arith.floordivsi %s, %c2 : index
  return %r : index
}
