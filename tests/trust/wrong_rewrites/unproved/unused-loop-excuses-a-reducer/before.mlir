func.func @f(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %dead = scf.parallel (%i) = (%c0) to (%c2) step (%c1) init(%y) -> i32 {
    scf.reduce(%y : i32) {
    ^bb0(%a: i32, %b: i32):
      %s = arith.subi %a, %b : i32
      scf.reduce.return %s : i32
    }
  }
  %h = arith.subi %y, %x : i32
  %r = arith.subi %h, %x : i32
  return %r : i32
}
