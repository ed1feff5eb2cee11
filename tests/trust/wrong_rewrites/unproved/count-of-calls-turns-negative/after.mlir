func.func private @g(index)
func.func @f(%flag: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 2251799813685248 : index
  %no = arith.constant false
  scf.if %flag {
    scf.for %i = %c0 to %n step %c1 { scf.for %j = %c0 to %n step %c1 { scf.for %k = %c0 to %n step %c1 {
    scf.for %l = %c0 to %n step %c1 { scf.for %m = %c0 to %n step %c1 {
      func.call @g(%c1) : (index) -> ()
    }}}}}
    cf.assert %no, "never reached"
  }
  return
}
