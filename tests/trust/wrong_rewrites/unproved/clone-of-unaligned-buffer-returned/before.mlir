func.func @f(%x: i32) -> memref<1xi32> {
 %z = arith.constant 0 : index
 %a = memref.alloc() {alignment = 4096} : memref<1xi32>
 memref.store %x, %a[%z] : memref<1xi32>
 return %a : memref<1xi32>
}
