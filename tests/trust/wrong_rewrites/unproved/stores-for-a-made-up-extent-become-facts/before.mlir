
func.func @f(%c: i1) -> i1 {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%v = arith.constant 1 : i32
%z = arith.constant 0 : i32
%false = arith.constant false
scf.if %c {
%cell = memref.alloca() : memref<index>
%u = ub.poison : tensor<?xi32>
%e = tensor.splat %z : tensor<4xi32>
%q = linalg.generic {indexing_maps=[affine_map<(i)->(i)>,affine_map<(i)->(i)>],iterator_types=["reduction"]} ins(%u:tensor<?xi32>) outs(%e:tensor<4xi32>) {
^bb0(%a:i32,%b:i32):
%i = linalg.index 0 : index
memref.store %i, %cell[] : memref<index>
linalg.yield %b:i32
} -> tensor<4xi32>
%last = memref.load %cell[] : memref<index>
%ok = arith.cmpi ne, %last, %c0 : index
cf.assert %ok, "one trip"
}
return %c : i1
}
