
func.func @f() -> i32 {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%v = arith.constant 1 : i32
%z = arith.constant 0 : i32
%false = arith.constant false
%u = ub.poison : tensor<?xi32>
%g = tensor.splat %v : tensor<1xi32>
%e = tensor.splat %z : tensor<4xi32>
%r:2 = scf.forall (%i) in (4) shared_outs(%o = %e, %w = %u) -> (tensor<4xi32>, tensor<?xi32>) {
scf.forall.in_parallel { tensor.parallel_insert_slice %g into %o[%i][1][1] : tensor<1xi32> into tensor<4xi32> }
}
%y = tensor.extract %r#0[%c0] : tensor<4xi32>
return %y : i32
}
