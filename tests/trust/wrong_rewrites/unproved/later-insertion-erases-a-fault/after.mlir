func.func @f(%n: index) -> tensor<?xi8> {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%v = arith.constant 1 : i8
%d = tensor.empty(%c0) : tensor<?xi8>
%s = tensor.splat %v : tensor<1xi8>
%q = scf.forall (%i) in (1) shared_outs(%o = %d) -> tensor<?xi8> { scf.forall.in_parallel { tensor.parallel_insert_slice %s into %o[%n][1][1] : tensor<1xi8> into tensor<?xi8>
tensor.parallel_insert_slice %d into %o[0][%c0][1] : tensor<?xi8> into tensor<?xi8> } }
return %q : tensor<?xi8>
}
