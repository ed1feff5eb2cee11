func.func @f(%x: index, %y: index) -> i1 {
  %m = arith.constant -1 : index
  %n = arith.muli %x, %m overflow<nsw> : index
  %p = arith.muli %n, %y overflow<nsw> : index
  %z = arith.constant 0 : index
  %r = arith.cmpi slt, %p, %z : index
  return %r : i1
}
