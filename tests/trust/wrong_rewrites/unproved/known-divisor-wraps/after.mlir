func.func @f(%x: index) -> index {
  %z = arith.constant 0 : index
  %r = affine.apply affine_map<(d0, d1, d2) -> (d0 + ((d0 floordiv 4) * 4 - ((d1 * 4294967296 + d2 * 4294967296) * 4294967296 + 1) mod 3))>(%x, %z, %z)
  return %r : index
}
