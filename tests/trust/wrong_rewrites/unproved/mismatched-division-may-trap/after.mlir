func.func @f(%p: i1) -> i8 {
%c0 = arith.constant 0 : index
%n = arith.constant 256 : index
%one = arith.constant 1 : i8
%x = tensor.splat %one[%n] : tensor<?xi8>
%k = arith.select %p, %n, %c0 : index
%y = tensor.splat %one[%k] : tensor<?xi8>
%q = arith.divui %x, %y : tensor<?xi8>
%e = tensor.extract %q[%c0] : tensor<?xi8>
%r = arith.select %p, %e, %one : i8
return %r : i8
}
