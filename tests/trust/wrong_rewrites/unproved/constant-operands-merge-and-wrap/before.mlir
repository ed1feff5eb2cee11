func.func @f(%x: index) -> index {
  %one = arith.constant 1 : index
  %zero = arith.constant 0 : index
  %c = arith.constant 4611686018427387904 : index
  %a = arith.addi %x, %c overflow<nsw> : index
  %s = arith.addi %a, %c overflow<nsw> : index
  %p = arith.cmpi sge, %s, %zero : index
  %r = scf.if %p -> index { scf.yield %one : index } else { scf.yield %zero : index }
  return %r : index
}
