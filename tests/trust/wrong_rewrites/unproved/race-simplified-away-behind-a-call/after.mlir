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
    %d = arith.divui %n, %c2 : index
    %p = arith.cmpi sge, %d, %c0 : index
    %neg = arith.cmpi ne, %p, %ok : i1
    %x = scf.if %neg -> index {
      memref.store %i, %b[%c0] : memref<3xindex>
      // Only widens the window of the race.
      %long = arith.constant 200000000 : index
      %own = memref.alloca() : memref<index>
      scf.for %k = %c0 to %long step %c1 {
        memref.store %k, %own[] : memref<index>
      }
      %v = memref.load %b[%c0] : memref<3xindex>
      scf.yield %v : index
    } else {
      scf.yield %i : index
    }
    func.call @e(%x) : (index) -> ()
    cf.assert %ok, "negative"
  }
  %s = arith.muli %y, %y : i32
  %r = arith.muli %s, %s : i32
  return %r : i32
}
