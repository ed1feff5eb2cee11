// Joins two tensors of any lengths.
func.func @join(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %joined = tensor.concat dim(0) %a, %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %joined : tensor<?xi32>
}
