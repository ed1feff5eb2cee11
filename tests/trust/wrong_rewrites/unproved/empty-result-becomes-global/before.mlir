memref.global "private" constant @e : memref<0xi32> = dense<>
func.func @f(%n: index, %x: i32) -> memref<?xi32> {
 %a = memref.alloc(%n) : memref<?xi32>
 linalg.fill ins(%x : i32) outs(%a : memref<?xi32>)
 return %a : memref<?xi32>
}
