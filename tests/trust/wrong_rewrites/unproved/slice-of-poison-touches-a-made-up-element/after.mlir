func.func @f(%c: i1) -> i1 {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%z = arith.constant 0 : i32
%false = arith.constant false
return %false : i1 }
