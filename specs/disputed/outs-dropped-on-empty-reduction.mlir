// RemoveOutsDependency replaces an unread outs by tensor.empty although a reduction of extent zero
// writes nothing.
// @tgt is mlir-opt 22 output: --linalg-fuse-elementwise-ops
// No upstream report is known.
// The verdict is model-labelled, and rests on a ruling in docs/semantics.md.
// EXPECT: refuted

func.func @src(%rows: tensor<2x?xi32>, %fallback: tensor<2xi32>) -> tensor<2xi32> {
  %out = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%rows : tensor<2x?xi32>) outs(%fallback : tensor<2xi32>) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %x : i32
  } -> tensor<2xi32>
  return %out : tensor<2xi32>
}

#tgt_map = affine_map<(d0, d1) -> (d0, d1)>
#tgt_map1 = affine_map<(d0, d1) -> (d0)>
func.func @tgt(%arg0: tensor<2x?xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tensor.empty() : tensor<2xi32>
  %1 = linalg.generic {indexing_maps = [#tgt_map, #tgt_map1], iterator_types = ["parallel", "reduction"]} ins(%arg0 : tensor<2x?xi32>) outs(%0 : tensor<2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<2xi32>
  return %1 : tensor<2xi32>
}
