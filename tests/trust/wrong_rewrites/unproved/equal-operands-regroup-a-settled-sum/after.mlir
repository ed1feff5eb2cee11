func.func @f(%x: index, %y: index, %w: i8) -> index {
  %one = arith.constant 1 : index
  %zero = arith.constant 0 : index
  %z = arith.index_cast %w : i8 to index
  %r = affine.if affine_set<(d0, d1, d2, d3) : ((d0 + (d2 - d3 - 2) * 2 + d1) floordiv 4 >= 0)>(%x, %y, %z, %z) -> index { affine.yield %one : index } else { affine.yield %zero : index }
  return %r : index
}
