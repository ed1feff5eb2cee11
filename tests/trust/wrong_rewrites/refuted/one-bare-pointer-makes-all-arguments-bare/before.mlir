func.func @f(%m: memref<?xi32>) -> i32 {
 %z = arith.constant 0 : index
 %d = memref.load %m[%z] : memref<?xi32>
 return %d : i32 }
