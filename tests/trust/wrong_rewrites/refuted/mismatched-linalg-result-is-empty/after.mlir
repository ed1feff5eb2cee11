func.func @f(%a: tensor<?xi8>) -> tensor<?xi8> {
  %zero = arith.constant 0 : index
  %none = tensor.empty(%zero) : tensor<?xi8>
  %r = linalg.transpose ins(%a : tensor<?xi8>) outs(%none : tensor<?xi8>) permutation = [0]
  return %r : tensor<?xi8>
}
