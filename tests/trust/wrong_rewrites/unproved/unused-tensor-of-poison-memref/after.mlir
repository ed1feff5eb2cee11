func.func @f(%n: index, %m: index) -> index {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%v = arith.constant 1 : i8
%s = tensor.splat %v : tensor<1xi8>
%r = arith.maxui %n, %c1 : index
return %r : index
}
