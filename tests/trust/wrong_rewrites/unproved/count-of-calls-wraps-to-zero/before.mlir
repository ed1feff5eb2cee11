func.func private @g()
func.func @f() {
  %zero = arith.constant 0 : i512
  %one = arith.constant 1 : i512
  %many = arith.constant 0x100000000000000000000000000000000000000000000000000000000000000000000000000 : i512
  scf.for %i = %zero to %many step %one : i512 {
    func.call @g() : () -> ()
  }
  return
}
