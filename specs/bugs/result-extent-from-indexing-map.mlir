// A result has the shape of its `outs`. The pass applies the indexing map to the extents of the
// loops instead, as if they were indices.
// @tgt is mlir-opt 22 output: --resolve-shaped-type-result-dims
// EXPECT: refuted

func.func @src(%x: tensor<?xi32>, %w: tensor<?xi32>, %init: tensor<?xi32>) -> index {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i + j)>],
      iterator_types = ["reduction", "reduction"]}
      ins(%x, %w : tensor<?xi32>, tensor<?xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%a: i32, %b: i32, %acc: i32):
    %product = arith.muli %a, %b : i32
    %sum = arith.addi %acc, %product : i32
    linalg.yield %sum : i32
  } -> tensor<?xi32>
  %c0 = arith.constant 0 : index
  %n = tensor.dim %r, %c0 : tensor<?xi32>
  return %n : index
}

func.func @tgt(%arg0: tensor<?xi32>, %arg1: tensor<?xi32>, %arg2: tensor<?xi32>) -> index {
  %c0 = arith.constant 0 : index
  %dim = tensor.dim %arg0, %c0 : tensor<?xi32>
  %dim_0 = tensor.dim %arg1, %c0 : tensor<?xi32>
  %0 = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%dim, %dim_0]
  return %0 : index
}
