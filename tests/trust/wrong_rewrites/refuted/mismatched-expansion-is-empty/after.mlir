func.func @f(%a: tensor<?xf32>) -> tensor<?xf32> {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%e = tensor.expand_shape %a [[0,1]] output_shape [%c0, 1] : tensor<?xf32> into tensor<?x1xf32>
%r = tensor.collapse_shape %e [[0,1]] : tensor<?x1xf32> into tensor<?xf32>
return %r : tensor<?xf32>
}
