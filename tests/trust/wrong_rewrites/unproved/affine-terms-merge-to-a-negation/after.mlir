func.func @f(%x: index, %y: index) -> i1 {
  %p = affine.apply affine_map<(d0)[s0] -> ((d0 + d0 * -2) * s0)>(%x)[%y]
  %z = arith.constant 0 : index
  %r = arith.cmpi slt, %p, %z : index
  return %r : i1
}
