func.func @f(%m: memref<i32>, %v: i32) {
  %o = memref.load %m[] : memref<i32>
  %s = arith.addi %o, %v : i32
  memref.store %s, %m[] : memref<i32>
  return
}
