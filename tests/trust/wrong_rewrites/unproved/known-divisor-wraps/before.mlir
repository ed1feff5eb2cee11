func.func @f(%x: index) -> index {
  %r = affine.apply affine_map<(d0) -> (d0 + (d0 floordiv 4) * 4 - 1)>(%x)
  return %r : index
}
