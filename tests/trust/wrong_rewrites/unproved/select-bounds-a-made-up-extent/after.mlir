
func.func @f(%n: index, %c: i1) -> index {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%big = arith.constant 1152921504606846976 : index
%v = arith.constant 1 : i8
return %c0 : index
}
