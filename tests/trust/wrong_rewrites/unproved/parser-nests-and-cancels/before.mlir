func.func @f(%a: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = affine.apply affine_map<(d0) -> (d0 + (d0 floordiv 4) * 4 - 1)>(%a)
  return %r : index
}
