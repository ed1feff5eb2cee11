func.func @f(%a: tensor<?xf32>) -> tensor<?xf32> {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%sh = tensor.from_elements %c0 : tensor<1xindex>
%r = tensor.reshape %a(%sh) : (tensor<?xf32>, tensor<1xindex>) -> tensor<?xf32>
return %r : tensor<?xf32>
}
