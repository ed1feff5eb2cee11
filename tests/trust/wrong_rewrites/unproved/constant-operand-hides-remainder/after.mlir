func.func @f(%i: index) -> index {
  %one = arith.constant 1 : index
  %zero = arith.constant 0 : index
  %q = arith.constant 4 : index
  %a = affine.if affine_set<(d0)[s0] : (d0 + ((d0 floordiv s0) * 4 - 1) >= 5)>(%i)[%q] -> index { affine.yield %one : index } else { affine.yield %zero : index }
  return %a : index
}
