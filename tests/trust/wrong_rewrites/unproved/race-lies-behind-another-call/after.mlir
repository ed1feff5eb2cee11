func.func private @g(index)
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %long = arith.constant 200000000 : index
  %ok = arith.cmpi sle, %n, %c1 : index
  %b = memref.alloc() : memref<index>
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    memref.store %i, %b[] : memref<index>
    // Only widens the window of the race.
    %own = memref.alloca() : memref<index>
    scf.for %k = %c0 to %long step %c1 {
      memref.store %k, %own[] : memref<index>
    }
    %v = memref.load %b[] : memref<index>
    %d = arith.subi %v, %i : index
    func.call @g(%d) : (index) -> ()
    cf.assert %ok, "one"
  }
  memref.dealloc %b : memref<index>
  return
}
