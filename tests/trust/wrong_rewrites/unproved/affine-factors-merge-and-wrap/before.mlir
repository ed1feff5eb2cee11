func.func @f(%x: index) -> index {
  %zero = arith.constant 0 : index
  %m = arith.constant -1 : index
  %e = arith.cmpi eq, %x, %zero : index
  %y = arith.select %e, %zero, %m : index
  %c = arith.constant 4611686018427387904 : index
  %r = arith.muli %y, %c : index
  return %r : index
}
