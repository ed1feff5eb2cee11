func.func @f() -> tensor<?x2xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
%p = arith.constant 7 : i8
%r = tensor.splat %p[%c2] : tensor<?x2xi8>
return %r : tensor<?x2xi8>
}
