func.func @f(%a: memref<?x?xi32>, %i: index, %j: index) -> i32 {
  %v = memref.load %a[%i, %j] : memref<?x?xi32>
  return %v : i32
}
