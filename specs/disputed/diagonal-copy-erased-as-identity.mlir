// A generic that copies only the diagonal is replaced by its input because all of its indexing maps
// are equal.
// @tgt is mlir-opt 22 output: --canonicalize
// No upstream report is known.
// The verdict is model-labelled, and rests on a ruling in docs/semantics.md.
// EXPECT: refuted

#diag = affine_map<(i) -> (i, i)>
func.func @src(%from: tensor<2x2xi32>, %onto: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %out = linalg.generic {indexing_maps = [#diag, #diag], iterator_types = ["parallel"]}
      ins(%from : tensor<2x2xi32>) outs(%onto : tensor<2x2xi32>) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %x : i32
  } -> tensor<2x2xi32>
  return %out : tensor<2x2xi32>
}

func.func @tgt(%arg0: tensor<2x2xi32>, %arg1: tensor<2x2xi32>) -> tensor<2x2xi32> {
  return %arg0 : tensor<2x2xi32>
}
