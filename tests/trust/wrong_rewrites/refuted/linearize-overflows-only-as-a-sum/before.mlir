func.func @f(%i: index) -> i1 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %j = arith.constant -2305843009213693952 : index
  %a = arith.muli %i, %c2 overflow<nsw> : index
  %b = arith.addi %a, %j overflow<nsw> : index
  %p = arith.muli %b, %c4 overflow<nsw> : index
  %r = arith.cmpi slt, %p, %c0 : index
  return %r : i1
}
