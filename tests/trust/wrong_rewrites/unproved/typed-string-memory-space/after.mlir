func.func @f(%a: memref<i32, "a">, %b: memref<i32, "a" : none>, %x: i32, %y: i32) -> i32 {
  memref.store %x, %a[] : memref<i32, "a">
  memref.store %y, %b[] : memref<i32, "a" : none>
  %v = memref.load %a[] : memref<i32, "a">
  return %x : i32
}
