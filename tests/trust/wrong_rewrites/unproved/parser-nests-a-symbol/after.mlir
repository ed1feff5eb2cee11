func.func @f(%a: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k = arith.constant -1 : index
  %r = affine.for %i = 0 to affine_map<(d0)[s0] -> (d0 + s0 + (d0 floordiv 4) * 4)>(%a)[%k] iter_args(%n = %c0) -> index {
    %m = arith.addi %n, %c1 : index
    affine.yield %m : index
  }
  return %r : index
}
