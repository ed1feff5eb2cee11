func.func @f(%i: index) -> index {
  %one = arith.constant 1 : index
  %zero = arith.constant 0 : index
  %m = arith.constant -1 : index
  %a = affine.for %k = 0 to affine_map<(d0) -> (d0 + (d0 floordiv 4) * 4 - 1)>(%i) iter_args(%n = %zero) -> index {
    %s = arith.addi %n, %one : index
    affine.yield %s : index
  }
  return %a : index
}
