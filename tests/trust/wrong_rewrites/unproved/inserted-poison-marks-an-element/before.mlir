
func.func @f(%c: i1) -> i1 {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%v = arith.constant 1 : i32
%z = arith.constant 0 : i32
%false = arith.constant false
scf.if %c {
%u = ub.poison : tensor<?xi32>
%g = tensor.splat %v[%c1] : tensor<?xi32>
%e = tensor.splat %z : tensor<4xi32>
%r = scf.forall (%i) in (2) shared_outs(%o = %e) -> tensor<4xi32> {
%first = arith.cmpi eq, %i, %c0 : index
%s = arith.select %first, %u, %g : tensor<?xi32>
%d = tensor.dim %s, %c0 : tensor<?xi32>
scf.forall.in_parallel { tensor.parallel_insert_slice %s into %o[0][%d][1] : tensor<?xi32> into tensor<4xi32> }
}
}
return %c : i1
}
