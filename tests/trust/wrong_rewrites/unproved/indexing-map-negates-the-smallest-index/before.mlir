func.func @f(%a: memref<?xi64>, %o: memref<3xi64>) {
  linalg.generic {indexing_maps = [affine_map<(d0) -> (((d0 * -4) ceildiv 3) mod 7)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%a : memref<?xi64>) outs(%o : memref<3xi64>) {
  ^bb0(%x: i64, %y: i64):
    linalg.yield %x : i64
  }
  return
}
