func.func private @g(index)
func.func @f(%bad: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %lo = arith.constant 9223372036854775806 : index
  %c5 = arith.constant 5 : index
  %s = arith.select %bad, %c5, %c1 : index
  %ok = arith.cmpi eq, %s, %c1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c2, %c1) step (%c1, %c1) {
    func.call @g(%lo) : (index) -> ()
  }
  cf.assert %ok, "small"
  return
}
