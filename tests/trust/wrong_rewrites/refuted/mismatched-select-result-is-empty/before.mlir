func.func @f(%a: tensor<?xf32>) -> tensor<?xf32> {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%none = tensor.empty(%c0) : tensor<?xf32>
return %none : tensor<?xf32>
}
