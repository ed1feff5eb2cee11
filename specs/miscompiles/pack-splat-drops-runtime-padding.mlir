// A pack of a splat constant folds to a splat even when its padding value is not a constant.
// @tgt is mlir-opt 22 output: --canonicalize
// No upstream report is known.
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%filler: i32) -> tensor<2x3xi32> {
  %sevens = arith.constant dense<7> : tensor<5xi32>
  %dst = tensor.empty() : tensor<2x3xi32>
  %tiled = linalg.pack %sevens padding_value(%filler : i32) inner_dims_pos = [0] inner_tiles = [3] into %dst : tensor<5xi32> -> tensor<2x3xi32>
  return %tiled : tensor<2x3xi32>
}

func.func @tgt(%arg0: i32) -> tensor<2x3xi32> {
  %cst = arith.constant dense<7> : tensor<2x3xi32>
  return %cst : tensor<2x3xi32>
}
