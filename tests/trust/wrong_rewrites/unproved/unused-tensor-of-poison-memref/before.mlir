func.func @f(%n: index, %m: index) -> index {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%v = arith.constant 1 : i8
%s = tensor.splat %v : tensor<1xi8>
%u = ub.poison : memref<?xi8>
%p = arith.cmpi eq, %n, %c0 : index
scf.if %p {
%t = bufferization.to_tensor %u restrict : memref<?xi8> to tensor<?xi8>
}
return %n : index
}
