func.func @f(%x: index, %y: index, %w: i8) -> index {
  %one = arith.constant 1 : index
  %zero = arith.constant 0 : index
  %c = arith.constant 4 : index
  %a = arith.subi %x, %c overflow<nsw> : index
  %s = arith.addi %a, %y overflow<nsw> : index
  %p = arith.cmpi sge, %s, %zero : index
  // A branch on %w, so that it is not poison.
  %b = arith.trunci %w : i8 to i1
  %k = scf.if %b -> index { scf.yield %one : index } else { scf.yield %zero : index }
  %r = scf.if %p -> index { scf.yield %one : index } else { scf.yield %zero : index }
  return %r : index
}
