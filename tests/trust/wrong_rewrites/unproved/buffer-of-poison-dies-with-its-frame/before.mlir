
func.func @f(%c: i1, %x: tensor<4xi32>) -> (tensor<4xi32>, i1) {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%v = arith.constant 1 : i32
%z = arith.constant 0 : i32
%false = arith.constant false
%p = ub.poison : memref<4xi32>
%t = bufferization.to_tensor %p restrict : memref<4xi32> to tensor<4xi32>
%r = arith.select %c, %t, %x : tensor<4xi32>
return %r, %c : tensor<4xi32>, i1
}
