func.func @f(%n: index, %m: index) -> index {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%v = arith.constant 1 : i8
%s = tensor.splat %v : tensor<1xi8>
%w = ub.poison : memref<?xi8>
%d = memref.dim %w, %c0 : memref<?xi8>
%u0 = ub.poison : tensor<?xi8>
%u = tensor.extract_slice %u0[0][%d][1] : tensor<?xi8> to tensor<?xi8>
%x = tensor.splat %v[%n] : tensor<?xi8>
%e = tensor.splat %v : tensor<i8>
%q = linalg.generic {indexing_maps=[affine_map<(i)->(i)>,affine_map<(i)->(i)>,affine_map<(i)->()>],iterator_types=["reduction"]} ins(%u,%x:tensor<?xi8>,tensor<?xi8>) outs(%e:tensor<i8>) {
^bb0(%a:i8,%a2:i8,%b:i8):
%i = linalg.index 0 : index
%y = tensor.extract %x[%i] : tensor<?xi8>
%z = arith.addi %y, %b : i8
linalg.yield %z:i8
} -> tensor<i8>
return %n : index
}
