func.func @f(%a: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %b = affine.apply affine_map<()[s0] -> (s0 + (s0 floordiv 4) * 4 - 1)>()[%a]
  %r = affine.for %i = 0 to %b iter_args(%n = %c0) -> index {
    %m = arith.addi %n, %c1 : index
    affine.yield %m : index
  }
  return %r : index
}
