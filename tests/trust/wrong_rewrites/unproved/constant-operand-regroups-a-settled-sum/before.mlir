func.func @f(%x: index, %y: index, %w: i8) -> index {
  %one = arith.constant 1 : index
  %zero = arith.constant 0 : index
  %c = arith.constant 4 : index
  %a = arith.subi %x, %c overflow<nsw> : index
  %s = arith.addi %a, %y overflow<nsw> : index
  %p = arith.cmpi sge, %s, %zero : index
  %r = scf.if %p -> index { scf.yield %one : index } else { scf.yield %zero : index }
  return %r : index
}
