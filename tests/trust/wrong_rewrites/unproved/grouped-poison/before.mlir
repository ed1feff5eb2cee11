func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 2 : index
  %init = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %x = arith.constant 5 : i32
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init(%init) -> i32 {
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      %p = arith.shli %one, %b : i32
      %s = arith.addi %a, %p : i32
      scf.reduce.return %s : i32
    }
  }
  return %one : i32
}
