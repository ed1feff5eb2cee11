func.func @f(%i: index) -> index {
  %one = arith.constant 1 : index
  %zero = arith.constant 0 : index
  %a = affine.if affine_set<(d0) : (d0 + (d0 floordiv 4) * 4 - 1 >= 5)>(%i) -> index { affine.yield %one : index } else { affine.yield %zero : index }
  return %a : index
}
