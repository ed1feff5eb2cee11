func.func @f(%a: tensor<?xi8>) -> tensor<?xi8> {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%d = tensor.empty(%c0) : tensor<?xi8>
%q = linalg.generic {indexing_maps=[affine_map<(i)->(i)>,affine_map<(i)->(i*2)>],iterator_types=["parallel"]} ins(%a: tensor<?xi8>) outs(%d: tensor<?xi8>) {
^bb0(%x:i8,%y:i8):
linalg.yield %x : i8
} -> tensor<?xi8>
return %q : tensor<?xi8>
}