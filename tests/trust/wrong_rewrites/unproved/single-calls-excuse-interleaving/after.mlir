func.func private @a()
func.func private @b()
func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    func.call @a() : () -> ()
    func.call @a() : () -> ()
    func.call @b() : () -> ()
  }
  return
}
