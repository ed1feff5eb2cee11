func.func @f(%x: index) -> index {
  %c = arith.constant 2 : index
  %r = arith.ceildivsi %x, %c : index
  return %r : index
}
