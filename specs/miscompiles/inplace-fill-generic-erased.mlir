// A generic on buffers whose input and output are the same memref is erased as an identity although
// it yields an outside value.
// @tgt is mlir-opt 20 output: --canonicalize
// Report: https://github.com/llvm/llvm-project/pull/130000
// The verdict is model-labelled.
// EXPECT: refuted

#id = affine_map<(i) -> (i)>
func.func @src(%buf: memref<3xi32>, %v: i32) {
  linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%buf : memref<3xi32>) outs(%buf : memref<3xi32>) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %v : i32
  }
  return
}

func.func @tgt(%arg0: memref<3xi32>, %arg1: i32) {
  return
}
