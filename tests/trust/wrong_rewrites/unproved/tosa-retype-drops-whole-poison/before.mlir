func.func @f(%a: tensor<?x?xi32>) -> index {
  %c0 = arith.constant 0 : index
  return %c0 : index
}
