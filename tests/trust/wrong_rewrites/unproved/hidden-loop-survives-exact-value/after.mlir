func.func @f(%a: memref<?xi32>, %o: memref<?xi32>) {
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 + (((d0 + 8) + ((d0 + 8) + d0)) mod 2 - (d0 + 8) - (d0 mod 2 - (d0 + 8))))>, affine_map<(d0) -> (d0)>], iterator_types = ["reduction"]} ins(%a : memref<?xi32>) outs(%o : memref<?xi32>) {
  ^bb0(%x: i32, %y: i32):
    linalg.yield %x : i32
  }
  return
}
