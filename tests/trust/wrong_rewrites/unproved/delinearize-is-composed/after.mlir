func.func @f(%x: i8) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = arith.index_castui %x : i8 to index
  %d:2 = affine.delinearize_index %a into (64, 4) : index, index
  %r = affine.for %i = 0 to affine_map<()[s0, s1, s2] -> ((s1 + s0 * 4) + ((s2 floordiv 4) * 4 - 1))>()[%d#0, %d#1, %a] iter_args(%n = %c0) -> index {
    %m = arith.addi %n, %c1 : index
    affine.yield %m : index
  }
  return %r : index
}
