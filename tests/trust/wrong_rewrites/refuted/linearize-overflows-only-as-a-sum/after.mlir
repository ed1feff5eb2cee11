func.func @f(%i: index) -> i1 {
  %c0 = arith.constant 0 : index
  %j = arith.constant -2305843009213693952 : index
  %p = affine.linearize_index [%i, %j, %c0] by (2, 4) : index
  %r = arith.cmpi slt, %p, %c0 : index
  return %r : i1
}
