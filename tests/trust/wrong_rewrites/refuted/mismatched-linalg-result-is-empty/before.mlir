func.func @f(%a: tensor<?xi8>) -> tensor<?xi8> {
  %zero = arith.constant 0 : index
  %none = tensor.empty(%zero) : tensor<?xi8>
  return %none : tensor<?xi8>
}
