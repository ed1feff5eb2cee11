func.func @f(%i: index, %q: index) -> index {
  %one = arith.constant 1 : index
  %zero = arith.constant 0 : index
  %t = affine.apply affine_map<()[s0, s1] -> ((s0 floordiv s1) * s1 - 1)>()[%i, %q]
  %a = affine.for %k = 0 to affine_map<()[s0, s1] -> (s0 + s1)>()[%i, %t] iter_args(%n = %zero) -> index {
    %m = arith.addi %n, %one : index
    affine.yield %m : index
  }
  return %a : index
}
