// A generic whose body is a lone yield becomes linalg.copy even when it yields an outside value
// rather than its input.
// @tgt is mlir-opt 21 output: --linalg-specialize-generic-ops
// No upstream report is known.
// The verdict is model-labelled.
// EXPECT: refuted

#id = affine_map<(i) -> (i)>
func.func @src(%like: tensor<3xi32>, %v: i32) -> tensor<3xi32> {
  %dst = tensor.empty() : tensor<3xi32>
  %out = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%like : tensor<3xi32>) outs(%dst : tensor<3xi32>) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %v : i32
  } -> tensor<3xi32>
  return %out : tensor<3xi32>
}

func.func @tgt(%arg0: tensor<3xi32>, %arg1: i32) -> tensor<3xi32> {
  %0 = tensor.empty() : tensor<3xi32>
  %1 = linalg.copy ins(%arg0 : tensor<3xi32>) outs(%0 : tensor<3xi32>) -> tensor<3xi32>
  return %1 : tensor<3xi32>
}
