func.func private @e(index, index, memref<i8>)
func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = memref.alloca() : memref<i8>
  %b = memref.alloca() : memref<i8>
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %tmp = memref.alloca() : memref<i8>
    %z = arith.cmpi eq, %i, %c0 : index
    %own = arith.select %z, %a, %b : memref<i8>
    %other = arith.select %z, %b, %a : memref<i8>
    func.call @e(%c0, %i, %own) : (index, index, memref<i8>) -> ()
    func.call @e(%c1, %i, %tmp) : (index, index, memref<i8>) -> ()
    func.call @e(%c2, %i, %other) : (index, index, memref<i8>) -> ()
    scf.reduce
  }
  return
}
