// The input of inplace-fill-generic-erased.mlir, compiled correctly.
// Report: https://github.com/llvm/llvm-project/pull/130000
// The verdict is model-labelled.
// EXPECT: proved

#id = affine_map<(i) -> (i)>
func.func @src(%buf: memref<3xi32>, %v: i32) {
  linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%buf : memref<3xi32>) outs(%buf : memref<3xi32>) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %v : i32
  }
  return
}

#tgt_map = affine_map<(d0) -> (d0)>
func.func @tgt(%arg0: memref<3xi32>, %arg1: i32) {
  linalg.generic {indexing_maps = [#tgt_map, #tgt_map], iterator_types = ["parallel"]} ins(%arg0 : memref<3xi32>) outs(%arg0 : memref<3xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %arg1 : i32
  }
  return
}
