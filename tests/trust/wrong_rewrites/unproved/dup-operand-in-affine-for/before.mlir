func.func @f(%i: index, %q: index) -> index {
  %one = arith.constant 1 : index
  %zero = arith.constant 0 : index
  %a = affine.for %k = 0 to affine_map<(d0)[s0] -> (d0 + (d0 floordiv s0) * s0 - 1)>(%i)[%q] iter_args(%n = %zero) -> index {
    %m = arith.addi %n, %one : index
    affine.yield %m : index
  }
  return %a : index
}
