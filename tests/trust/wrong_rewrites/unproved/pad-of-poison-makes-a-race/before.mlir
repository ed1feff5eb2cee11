func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant 1 : i8
  %cell = memref.alloca() : memref<i8>
  %u = ub.poison : tensor<?xi8>
  scf.parallel (%j) = (%c0) to (%n) step (%c1) {
    %q = tensor.pad %u low[0] high[1] {
    ^bb0(%i: index):
      %is_second = arith.cmpi eq, %i, %c1 : index
      scf.if %is_second {
        memref.store %v, %cell[] : memref<i8>
      }
      tensor.yield %v : i8
    } : tensor<?xi8> to tensor<?xi8>
  }
  return %n : index
}
