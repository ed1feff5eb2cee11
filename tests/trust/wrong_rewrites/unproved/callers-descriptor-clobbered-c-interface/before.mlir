func.func @f(%m: memref<?xi32>) -> index attributes {llvm.emit_c_interface} {
 %z = arith.constant 0 : index
 %d = memref.dim %m, %z : memref<?xi32>
 return %d : index }
