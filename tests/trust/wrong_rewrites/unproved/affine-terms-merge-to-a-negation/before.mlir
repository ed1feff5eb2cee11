func.func @f(%x: index, %y: index) -> i1 {
  %m = arith.constant -1 : index
  %two = arith.constant -2 : index
  %t = arith.muli %x, %two overflow<nsw> : index
  %n = arith.addi %x, %t overflow<nsw> : index
  %p = arith.muli %n, %y overflow<nsw> : index
  %z = arith.constant 0 : index
  %r = arith.cmpi slt, %p, %z : index
  return %r : i1
}
