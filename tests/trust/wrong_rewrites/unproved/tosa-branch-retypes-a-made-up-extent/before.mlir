
func.func @f(%n: index, %c: i1) -> index {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%big = arith.constant 1152921504606846976 : index
%v = arith.constant 1 : i8
scf.if %c {
%u = ub.poison : tensor<?xi8>
%t = arith.constant dense<true> : tensor<i1>
%x = "tosa.cond_if"(%t, %u) ({
^bb0(%a: tensor<?xi8>):
 tosa.yield %a : tensor<?xi8>
}, {
^bb0(%a: tensor<?xi8>):
 tosa.yield %a : tensor<?xi8>
}) : (tensor<i1>, tensor<?xi8>) -> tensor<4xi8>
}
return %n : index
}
