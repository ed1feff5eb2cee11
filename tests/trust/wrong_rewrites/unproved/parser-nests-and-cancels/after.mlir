func.func @f(%a: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = affine.apply affine_map<(d0)[s0] -> (d0 + ((s0 floordiv 2) * 3 - 1) + (d0 floordiv 4) * 4 - (s0 floordiv 2) * 3)>(%a)[%c1]
  return %r : index
}
