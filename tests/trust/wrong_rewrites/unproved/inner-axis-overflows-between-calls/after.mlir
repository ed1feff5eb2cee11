func.func private @g(index)
func.func @f(%bad: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %lo = arith.constant 9223372036854775806 : index
  %c5 = arith.constant 5 : index
  %s = arith.select %bad, %c5, %c1 : index
  %ok = arith.cmpi eq, %s, %c1 : index
  %hi = arith.constant 9223372036854775807 : index
  scf.parallel (%i, %j) = (%c0, %lo) to (%c2, %hi) step (%c1, %s) {
    func.call @g(%j) : (index) -> ()
  }
  cf.assert %ok, "small"
  return
}
