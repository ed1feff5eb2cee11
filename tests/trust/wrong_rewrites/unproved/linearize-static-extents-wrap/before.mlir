func.func @f(%n: index) -> i1 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %k = arith.constant 4611686018427387904 : index
  %a = arith.muli %n, %k overflow<nsw> : index
  %p = arith.muli %a, %c2 overflow<nsw> : index
  %r = arith.cmpi slt, %p, %c0 : index
  return %r : i1
}
