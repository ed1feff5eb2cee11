func.func @f(%x: index) -> index {
  %m = arith.constant -4 : index
  %r = affine.apply affine_map<(d0)[s0] -> (d0 + ((d0 floordiv 4) * 4 - 1) + d0 floordiv (-s0))>(%x)[%m]
  return %r : index
}
