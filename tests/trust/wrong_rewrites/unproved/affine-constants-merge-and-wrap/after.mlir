func.func @f(%x: index) -> index {
  %r = affine.apply affine_map<(d0) -> ((d0 + 4611686018427387904 + 4611686018427387904) floordiv 2)>(%x)
  return %r : index
}
