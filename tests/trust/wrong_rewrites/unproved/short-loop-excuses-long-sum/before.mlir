func.func @f(%x: i8, %y: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = arith.constant 2 : index
  %n = arith.constant 2 : index
  %h = scf.for %i = %c0 to %m step %c1 iter_args(%a = %y) -> i8 {
    %s = arith.subi %a, %x : i8
    scf.yield %s : i8
  }
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init(%h) -> i8 {
    scf.reduce(%x : i8) {
    ^bb0(%a: i8, %b: i8):
      %s = arith.subi %a, %b : i8
      scf.reduce.return %s : i8
    }
  }
  return %r : i8
}
