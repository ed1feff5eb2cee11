func.func @f(%x: index, %y: index, %w: i8) -> index {
  %one = arith.constant 1 : index
  %zero = arith.constant 0 : index
  %m = arith.constant -4 : index
  %r = affine.if affine_set<(d0, d1)[s0] : ((d0 + s0 + d1) floordiv 4 >= 0)>(%x, %y)[%m] -> index { affine.yield %one : index } else { affine.yield %zero : index }
  return %r : index
}
