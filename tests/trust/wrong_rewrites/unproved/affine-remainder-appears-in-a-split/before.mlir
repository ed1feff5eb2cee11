func.func @f(%x: index) -> index {
  %q = affine.apply affine_map<(d0) -> (d0 floordiv 4 * 4 - 1)>(%x)
  %r = arith.addi %x, %q : index
  return %r : index
}
