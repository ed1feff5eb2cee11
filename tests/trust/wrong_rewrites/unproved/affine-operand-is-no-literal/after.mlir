func.func @f(%x: index) -> index {
  %one = arith.constant 1 : index
  %r = affine.apply affine_map<(d0)[s0] -> ((d0 - 4 + s0 * 2) floordiv 4)>(%x)[%one]
  return %r : index
}
