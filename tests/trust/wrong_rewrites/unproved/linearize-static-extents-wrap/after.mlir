func.func @f(%n: index) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %p = affine.linearize_index [%c1, %c0, %c0, %c0] by (4611686018427387904, %n, 2) : index
  %r = arith.cmpi slt, %p, %c0 : index
  return %r : i1
}
