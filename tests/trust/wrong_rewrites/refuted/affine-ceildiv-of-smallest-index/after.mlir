func.func @f(%x: index) -> index {
  %r = affine.apply affine_map<(d0) -> (d0 ceildiv 2)>(%x)
  return %r : index
}
