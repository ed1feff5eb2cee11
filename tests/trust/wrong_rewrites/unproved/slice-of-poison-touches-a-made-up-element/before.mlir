func.func @f(%c: i1) -> i1 {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%z = arith.constant 0 : i32
%false = arith.constant false
%p0 = ub.poison : tensor<?xi32>
%t = tensor.splat %z[%c0] : tensor<?xi32>
%p = arith.select %c, %p0, %t : tensor<?xi32>
%q0 = ub.poison : memref<?xi32>
%m = memref.alloca(%c0) : memref<?xi32>
%q = arith.select %c, %q0, %m : memref<?xi32>
%d = memref.dim %q, %c0 : memref<?xi32>
%ci = arith.index_castui %c : i1 to index
%d1 = arith.subi %ci, %d : index
%s = memref.subview %q[0][%d1][1] : memref<?xi32> to memref<?xi32, strided<[1]>>
%v = bufferization.to_tensor %s : memref<?xi32, strided<[1]>> to tensor<?xi32>
return %c : i1 }
