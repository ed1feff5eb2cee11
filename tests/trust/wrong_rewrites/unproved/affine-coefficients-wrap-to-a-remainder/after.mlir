func.func @f(%b: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = arith.select %b, %c1, %c0 : index
  %r = affine.apply affine_map<(d0) -> (d0 + ((d0 floordiv 3) * 9223372036854775807 + (d0 floordiv 3) * 9223372036854775807 + (d0 floordiv 3) * 5 - 1))>(%x)
  return %r : index
}
