func.func private @e(index)
func.func @f(%n: index, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %ok = arith.cmpi sge, %n, %c0 : index
  scf.if %ok {
  }
  %o = memref.alloc() : memref<2xindex>
  %b = memref.alloc() : memref<3xindex>
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    func.call @e(%i) : (index) -> ()
    cf.assert %ok, "negative"
  }
  %r = scf.for %j = %c0 to %c2 step %c1 iter_args(%a = %y) -> i32 {
    %s = arith.muli %a, %a : i32
    scf.yield %s : i32
  }
  return %r : i32
}
