
func.func @f(%n: index, %c: i1) -> index {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%big = arith.constant 1152921504606846976 : index
%v = arith.constant 1 : i8
scf.if %c {
%u = ub.poison : tensor<?xi8>
%x = "tosa.while_loop"(%u) ({
^bb0(%a: tensor<4xi8>):
 %t = arith.constant dense<false> : tensor<i1>
 tosa.yield %t : tensor<i1>
}, {
^bb0(%a: tensor<4xi8>):
 tosa.yield %a : tensor<4xi8>
}) : (tensor<?xi8>) -> tensor<4xi8>
}
return %n : index
}
