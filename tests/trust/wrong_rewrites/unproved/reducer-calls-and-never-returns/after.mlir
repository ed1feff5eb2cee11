func.func private @g(index)
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%c0) -> index {
    scf.reduce(%c1 : index) {
    ^bb0(%a: index, %b: index):
      func.call @g(%a) : (index) -> ()
      %s = arith.addi %a, %b : index
      scf.reduce.return %s : index
    }
  }
  return
}
