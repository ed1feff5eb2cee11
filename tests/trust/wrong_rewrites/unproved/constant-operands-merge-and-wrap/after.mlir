func.func @f(%x: index) -> index {
  %one = arith.constant 1 : index
  %zero = arith.constant 0 : index
  %c = arith.constant 4611686018427387904 : index
  %r = affine.if affine_set<(d0)[s0, s1] : ((d0 + s0 + s1) floordiv 2 >= 0)>(%x)[%c, %c] -> index { affine.yield %one : index } else { affine.yield %zero : index }
  return %r : index
}
