func.func @f(%x: index) -> index {
  %zero = arith.constant 0 : index
  %m = arith.constant -1 : index
  %e = arith.cmpi eq, %x, %zero : index
  %y = arith.select %e, %zero, %m : index
  %r = affine.apply affine_map<(d0) -> ((d0 * 4611686018427387904 * 2) floordiv 2)>(%y)
  return %r : index
}
