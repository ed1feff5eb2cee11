func.func @f(%x: index) -> index {
  %one = arith.constant 1 : index
  %r = affine.apply affine_map<(d0)[s0] -> (d0 + ((d0 floordiv 4) * 4 - 1) + d0 floordiv (10 - s0))>(%x)[%one]
  return %r : index
}
