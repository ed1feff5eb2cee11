func.func @f(%x: i32) -> (memref<1xi32>, memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %o = arith.constant 0 : index
  %m = memref.alloc() : memref<8xi8>
  %a = memref.view %m[%c0][] : memref<8xi8> to memref<1xi32>
  %b = memref.view %m[%o][] : memref<8xi8> to memref<1xi32>
  memref.store %x, %a[%c0] : memref<1xi32>
  memref.store %x, %b[%c0] : memref<1xi32>
  return %a, %b : memref<1xi32>, memref<1xi32>
}
