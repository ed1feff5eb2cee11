func.func @f(%x: index) -> i1 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %large = arith.constant 4611686018427387904 : index
  %is_zero = arith.cmpi eq, %x, %zero : index
  %y = arith.select %is_zero, %one, %large : index
  %stride = affine.linearize_index [%one, %zero, %zero, %zero] by (%two, %y, -1) : index
  %r = arith.cmpi slt, %stride, %zero : index
  return %r : i1
}
