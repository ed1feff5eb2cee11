func.func @f() -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 2 : index
  %init = arith.constant -100 : i8
  %one = arith.constant 1 : i8
  %x = arith.constant 100 : i8
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init(%init) -> i8 {
    scf.reduce(%x : i8) {
    ^bb0(%a: i8, %b: i8):
      %s = arith.addi %a, %b overflow<nsw> : i8
      scf.reduce.return %s : i8
    }
  }
  return %one : i8
}
