func.func @f() -> tensor<?x2xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
%p = arith.constant 7 : i8
%s = tensor.splat %p[%c1] : tensor<?xi8>
%d = tensor.empty(%c2) : tensor<?x2xi8>
%r = linalg.pack %s padding_value(%p : i8) inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<?xi8> -> tensor<?x2xi8>
return %r : tensor<?x2xi8>
}
