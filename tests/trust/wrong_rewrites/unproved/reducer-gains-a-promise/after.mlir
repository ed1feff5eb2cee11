func.func @f() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 2 : index
  %m1 = arith.constant -1 : index
  %init = arith.constant 0 : index
  %x = arith.constant 1 : index
  %big = arith.constant 9223372036854775807 : index
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init(%init) -> index {
    scf.reduce(%x : index) {
    ^bb0(%a: index, %b: index):
      %z = arith.cmpi eq, %b, %c0 : index
      %d = arith.select %z, %big, %c1 : index
      %q = index.ceildivs %d, %m1
      %s = arith.addi %a, %q : index
      scf.reduce.return %s : index
    }
  }
  return %r : index
}
