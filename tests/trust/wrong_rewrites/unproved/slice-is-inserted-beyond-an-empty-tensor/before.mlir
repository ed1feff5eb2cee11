func.func @f(%a: tensor<?xi8>) -> tensor<?xi8> {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%d = tensor.empty(%c0) : tensor<?xi8>
%n = tensor.dim %a, %c0 : tensor<?xi8>
%v = arith.constant 1 : i8
return %d : tensor<?xi8>
}
