func.func @f(%x: i32) -> memref<1xi32> {
 %z = arith.constant 0 : index
 %a = memref.alloc()  : memref<1xi32>
 memref.store %x, %a[%z] : memref<1xi32>
 %c = bufferization.clone %a : memref<1xi32> to memref<1xi32>
 memref.dealloc %a : memref<1xi32>
 return %c : memref<1xi32>
}
