func.func @f(%n: index, %p: i1) -> (index) {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%v = arith.constant 1 : i8
%d = tensor.empty(%c0) : tensor<?xi8>
%s = tensor.splat %v : tensor<1xi8>
%u = ub.poison : tensor<?xi8>
%q = tensor.pad %u low[0] high[1] {
^bb0(%i:index):
%x = tensor.splat %v[%i] : tensor<?xi8>
%e = tensor.empty(%n) : tensor<?x2xi8>
%k = linalg.pack %x padding_value(%v : i8) inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<?xi8> -> tensor<?x2xi8>
%z = tensor.extract %k[%c0,%c0] : tensor<?x2xi8>
tensor.yield %z : i8
} : tensor<?xi8> to tensor<?xi8>
return %n : index
}
