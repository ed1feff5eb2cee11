func.func @f(%a: memref<i32, 1>, %b: memref<i32, 1 : i32>, %x: i32, %y: i32) -> i32 {
  memref.store %x, %a[] : memref<i32, 1>
  memref.store %y, %b[] : memref<i32, 1 : i32>
  %v = memref.load %a[] : memref<i32, 1>
  return %v : i32
}
