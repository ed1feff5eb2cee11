func.func @f(%a: memref<?x?xi32>, %o: memref<?x?xi32, strided<[2, 1]>>) {
  memref.copy %a, %o : memref<?x?xi32> to memref<?x?xi32, strided<[2, 1]>>
  return
}
