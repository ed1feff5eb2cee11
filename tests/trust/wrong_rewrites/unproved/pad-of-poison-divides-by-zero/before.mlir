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
%x = arith.subi %i, %n : index
%y = arith.divui %c1, %x : index
%z = arith.index_cast %y : index to i8
tensor.yield %z : i8
} : tensor<?xi8> to tensor<?xi8>
return %n : index
}
