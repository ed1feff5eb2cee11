func.func private @linalg_fill_i64_viewi64(i64, memref<i64, strided<[], offset: ?>>)
func.func @k(%x: i64) -> i64 {
  %m = memref.alloca() : memref<i64>
  linalg.fill ins(%x : i64) outs(%m : memref<i64>)
  %r = memref.load %m[] : memref<i64>
  return %r : i64
}
