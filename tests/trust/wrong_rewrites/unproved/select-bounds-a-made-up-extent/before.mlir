
func.func @f(%n: index, %c: i1) -> index {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%big = arith.constant 1152921504606846976 : index
%v = arith.constant 1 : i8
%u = ub.poison : tensor<?xi8>
%d = tensor.dim %u, %c0 : tensor<?xi8>
%m = arith.minui %n, %c1 : index
%k0 = arith.muli %d, %m : index
%k = arith.muli %k0, %big : index
%s = tensor.extract_slice %u[0][%k][1] : tensor<?xi8> to tensor<?xi8>
%x = arith.select %c, %s, %s : tensor<?xi8>
return %n : index
}
