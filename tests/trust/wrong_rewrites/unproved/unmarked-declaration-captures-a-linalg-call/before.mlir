func.func @k(%x: i64) -> i64 {
  %m = memref.alloca() : memref<i64>
  linalg.fill ins(%x : i64) outs(%m : memref<i64>)
  %r = memref.load %m[] : memref<i64>
  return %r : i64
}
