func.func @f(%n: index, %p: i1) -> tensor<?x2xi8> {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%v = arith.constant 1 : i8
%d = tensor.empty(%c0) : tensor<?xi8>
%s = tensor.splat %v : tensor<1xi8>
%x = tensor.splat %v[%c1] : tensor<?xi8>
%e = tensor.empty(%c2) : tensor<?x2xi8>
%q = linalg.pack %x padding_value(%v : i8) inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<?xi8> -> tensor<?x2xi8>
return %q : tensor<?x2xi8>
}
