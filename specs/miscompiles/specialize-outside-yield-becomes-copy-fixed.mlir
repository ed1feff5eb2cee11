// The input of specialize-outside-yield-becomes-copy.mlir, compiled correctly.
// No upstream report is known.
// The verdict is model-labelled.
// EXPECT: proved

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

#tgt_map = affine_map<(d0) -> (d0)>
func.func @tgt(%arg0: tensor<3xi32>, %arg1: i32) -> tensor<3xi32> {
  %0 = tensor.empty() : tensor<3xi32>
  %1 = linalg.generic {indexing_maps = [#tgt_map, #tgt_map], iterator_types = ["parallel"]} ins(%arg0 : tensor<3xi32>) outs(%0 : tensor<3xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %arg1 : i32
  } -> tensor<3xi32>
  return %1 : tensor<3xi32>
}
