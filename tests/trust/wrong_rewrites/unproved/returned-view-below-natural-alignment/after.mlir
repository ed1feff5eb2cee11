func.func @f(%x: i32) -> memref<4xi32> {
  %c1 = arith.constant 1 : index
  %b = memref.alloc() : memref<17xi8>
  %m = memref.view %b[%c1][] : memref<17xi8> to memref<4xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
  return %m : memref<4xi32>
}
