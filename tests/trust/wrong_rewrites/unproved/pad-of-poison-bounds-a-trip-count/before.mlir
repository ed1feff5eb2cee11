func.func @f(%n: index, %m: index) -> index {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%v = arith.constant 1 : i8
%s = tensor.splat %v : tensor<1xi8>
scf.for %j = %c0 to %n step %c1 {
%u = ub.poison : tensor<?xi8>
%q = tensor.pad %u low[0] high[1] {
^bb0(%i:index):
%x = arith.subi %i, %j : index
%y = tensor.extract %s[%x] : tensor<1xi8>
tensor.yield %y : i8
} : tensor<?xi8> to tensor<?xi8>
}
return %n : index
}
