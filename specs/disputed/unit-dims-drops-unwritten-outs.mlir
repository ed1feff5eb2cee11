// The init of an all-parallel generic is moved to the inputs and replaced by tensor.empty although
// only its diagonal is written.
// @tgt is mlir-opt 22 output: --linalg-fold-unit-extent-dims
// No upstream report is known.
// The verdict is model-labelled, and rests on a ruling in docs/semantics.md.
// EXPECT: refuted

func.func @src(%d: tensor<2xi32>, %m: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %out = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%d : tensor<2xi32>) outs(%m : tensor<2x2xi32>) {
  ^bb0(%x: i32, %old: i32):
    %sum = arith.addi %x, %old : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  return %out : tensor<2x2xi32>
}

#tgt_map = affine_map<(d0) -> (d0)>
#tgt_map1 = affine_map<(d0) -> (d0, d0)>
func.func @tgt(%arg0: tensor<2xi32>, %arg1: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %0 = tensor.empty() : tensor<2x2xi32>
  %1 = linalg.generic {indexing_maps = [#tgt_map, #tgt_map1, #tgt_map1], iterator_types = ["parallel"]} ins(%arg0, %arg1 : tensor<2xi32>, tensor<2x2xi32>) outs(%0 : tensor<2x2xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    %2 = arith.addi %in, %in_0 : i32
    linalg.yield %2 : i32
  } -> tensor<2x2xi32>
  return %1 : tensor<2x2xi32>
}
