// The input of pack-splat-drops-runtime-padding.mlir, compiled correctly.
// No upstream report is known.
// The verdict is model-labelled.
// EXPECT: proved

func.func @src(%filler: i32) -> tensor<2x3xi32> {
  %sevens = arith.constant dense<7> : tensor<5xi32>
  %dst = tensor.empty() : tensor<2x3xi32>
  %tiled = linalg.pack %sevens padding_value(%filler : i32) inner_dims_pos = [0] inner_tiles = [3] into %dst : tensor<5xi32> -> tensor<2x3xi32>
  return %tiled : tensor<2x3xi32>
}

func.func @tgt(%arg0: i32) -> tensor<2x3xi32> {
  %cst = arith.constant dense<7> : tensor<5xi32>
  %0 = tensor.empty() : tensor<2x3xi32>
  %pack = linalg.pack %cst padding_value(%arg0 : i32) inner_dims_pos = [0] inner_tiles = [3] into %0 : tensor<5xi32> -> tensor<2x3xi32>
  return %pack : tensor<2x3xi32>
}
