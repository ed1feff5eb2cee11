func.func @f(%a: tensor<?xi8>) -> tensor<?x2xi8> {
%c0 = arith.constant 0 : index
%p = arith.constant 7 : i8
%n = tensor.dim %a, %c0 : tensor<?xi8>
%m = affine.apply affine_map<()[s] -> (s ceildiv 2)>()[%n]
%k = affine.apply affine_map<()[s] -> (s ceildiv 2 + 0)>()[%n]
%d = tensor.empty(%k) : tensor<?x2xi8>
%q = linalg.pack %a padding_value(%p : i8) inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<?xi8> -> tensor<?x2xi8>
%r = tensor.extract_slice %q[0, 0] [%m, 2] [1, 1] : tensor<?x2xi8> to tensor<?x2xi8>
return %r : tensor<?x2xi8>
}
