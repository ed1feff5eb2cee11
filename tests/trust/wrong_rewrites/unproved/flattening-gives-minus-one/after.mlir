func.func @f(%x: i8) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = arith.index_castui %x : i8 to index
  %b = arith.addi %a, %c1 : index
  %r = affine.for %i = 0 to affine_map<(d0)[s0, s1] -> (d0 + ((d0 floordiv 4) * 4 - (s0 + 1) + s0) * ((s0 + 1) * 2 - s0 * 2 - 1))>(%a)[%b, %c1] iter_args(%n = %c0) -> index {
    %m = arith.addi %n, %c1 : index
    affine.yield %m : index
  }
  return %r : index
}
