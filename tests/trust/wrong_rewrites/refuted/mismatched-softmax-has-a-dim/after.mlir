func.func @f(%a: tensor<?xf32>) -> index {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%none = tensor.empty(%c0) : tensor<?xf32>
%r = linalg.softmax dimension(0) ins(%a : tensor<?xf32>) outs(%none : tensor<?xf32>) -> tensor<?xf32>
%d = tensor.dim %r, %c0 : tensor<?xf32>
return %d : index
}
