func.func @f(%a: memref<1xi32, strided<[?]>>) -> index {
  %c = arith.constant 1 : index
  return %c : index
}
