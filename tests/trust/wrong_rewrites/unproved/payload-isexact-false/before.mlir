func.func @f(%a: i32) -> i32 {
  %m = memref.alloca() : memref<i32>
  %n = memref.alloca() : memref<i32>
  %o = memref.alloca() : memref<i32>
  %c = arith.constant 2 : i32
  memref.store %a, %m[] : memref<i32>
  memref.store %c, %n[] : memref<i32>
  linalg.map { arith.divsi {isExact = false} } ins(%m, %n : memref<i32>, memref<i32>) outs(%o : memref<i32>)
  %r = memref.load %o[] : memref<i32>
  return %r : i32
}
