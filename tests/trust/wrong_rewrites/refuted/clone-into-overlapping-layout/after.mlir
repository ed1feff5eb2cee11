func.func private @at(%c: memref<?x?xi32, strided<[2, 1]>>, %i: index, %j: index) -> i32 {
  %v = memref.load %c[%i, %j] : memref<?x?xi32, strided<[2, 1]>>
  return %v : i32
}
func.func @f(%a: memref<?x?xi32>, %i: index, %j: index) -> i32 {
  %c = bufferization.clone %a : memref<?x?xi32> to memref<?x?xi32, strided<[2, 1]>>
  %v = func.call @at(%c, %i, %j) : (memref<?x?xi32, strided<[2, 1]>>, index, index) -> i32
  memref.dealloc %c : memref<?x?xi32, strided<[2, 1]>>
  return %v : i32
}
