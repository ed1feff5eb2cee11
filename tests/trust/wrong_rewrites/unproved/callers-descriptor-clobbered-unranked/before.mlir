func.func @f(%m: memref<*xi32>) -> index {
 %z = arith.constant 0 : index
 %c = memref.cast %m : memref<*xi32> to memref<?xi32>
 %d = memref.dim %c, %z : memref<?xi32>
 return %d : index }
