memref.global "private" constant @e : memref<0xi32> = dense<>
func.func @f(%n: index, %x: i32) -> memref<?xi32> {
 %a = memref.alloc(%n) : memref<?xi32>
 linalg.fill ins(%x : i32) outs(%a : memref<?xi32>)
 %z = arith.constant 0 : index
 %g = memref.get_global @e : memref<0xi32>
 %h = memref.cast %g : memref<0xi32> to memref<?xi32>
 %c = arith.cmpi eq, %n, %z : index
 %r = arith.select %c, %h, %a : memref<?xi32>
 return %r : memref<?xi32>
}
