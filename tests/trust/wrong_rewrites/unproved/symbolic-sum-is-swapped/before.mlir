func.func @f(%a: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = affine.apply affine_map<()[s0] -> (s0 + (s0 floordiv 4) * 4)>()[%a]
  %p = arith.cmpi sge, %t, %c1 : index
  %r = arith.select %p, %c1, %c0 : index
  return %r : index
}
