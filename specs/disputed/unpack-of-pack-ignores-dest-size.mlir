// unpack(pack(x)) folds to x when the types match, although a dynamic destination can be shorter
// than x.
// @tgt is mlir-opt 22 output: --canonicalize
// No upstream report is known.
// The verdict is model-labelled, and rests on a ruling in docs/semantics.md.
// EXPECT: refuted

func.func @src(%x: tensor<?xi32>, %tiles: tensor<2x2xi32>, %dst: tensor<?xi32>) -> tensor<?xi32> {
  %p = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<?xi32> -> tensor<2x2xi32>
  %u = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [2] into %dst : tensor<2x2xi32> -> tensor<?xi32>
  return %u : tensor<?xi32>
}

func.func @tgt(%arg0: tensor<?xi32>, %arg1: tensor<2x2xi32>, %arg2: tensor<?xi32>) -> tensor<?xi32> {
  return %arg0 : tensor<?xi32>
}
