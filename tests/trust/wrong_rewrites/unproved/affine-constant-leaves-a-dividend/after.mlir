func.func @f(%x: index, %y: index) -> index {
  %r = affine.apply affine_map<(d0, d1) -> (((d0 - 8) floordiv 2 + d1) floordiv 4)>(%x, %y)
  return %r : index
}
