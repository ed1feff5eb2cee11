func.func @f(%n: index, %p: i1) -> index {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%v = arith.constant 1 : i8
%d = tensor.empty(%c0) : tensor<?xi8>
%s = tensor.splat %v : tensor<1xi8>
%u = ub.poison : tensor<?x2xi8>
%x = tensor.splat %v[%n] : tensor<?xi8>
%q = linalg.pack %x padding_value(%v : i8) inner_dims_pos = [0] inner_tiles = [2] into %u : tensor<?xi8> -> tensor<?x2xi8>
return %n : index
}
