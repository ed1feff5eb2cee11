func.func @f(%m: memref<i32>, %v: i32) {
  %o = memref.atomic_rmw addi %v, %m[] : (i32, memref<i32>) -> i32
  return
}
