// Fusion copies a producer body that stores to memory into the consumer and the producer stays, so
// the stores run twice.
// @tgt is mlir-opt 22 output: --linalg-fuse-elementwise-ops
// Report: https://github.com/llvm/llvm-project/pull/170036
// The verdict is model-labelled.
// EXPECT: refuted

#id = affine_map<(i) -> (i)>
func.func @src(%x: tensor<2xi32>, %totals: memref<2xi32>) -> tensor<2xi32> {
  %dst = tensor.empty() : tensor<2xi32>
  %doubled = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%dst : tensor<2xi32>) {
  ^bb0(%e: i32, %old: i32):
    %i = linalg.index 0 : index
    %so_far = memref.load %totals[%i] : memref<2xi32>
    %total = arith.addi %so_far, %e : i32
    memref.store %total, %totals[%i] : memref<2xi32>
    %twice = arith.addi %e, %e : i32
    linalg.yield %twice : i32
  } -> tensor<2xi32>
  %out = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%doubled : tensor<2xi32>) outs(%dst : tensor<2xi32>) {
  ^bb0(%e: i32, %old: i32):
    %sq = arith.muli %e, %e : i32
    linalg.yield %sq : i32
  } -> tensor<2xi32>
  return %out : tensor<2xi32>
}

#tgt_map = affine_map<(d0) -> (d0)>
func.func @tgt(%arg0: tensor<2xi32>, %arg1: memref<2xi32>) -> tensor<2xi32> {
  %0 = tensor.empty() : tensor<2xi32>
  linalg.generic {indexing_maps = [#tgt_map], iterator_types = ["parallel"]} ins(%arg0 : tensor<2xi32>) {
  ^bb0(%in: i32):
    %2 = linalg.index 0 : index
    %3 = memref.load %arg1[%2] : memref<2xi32>
    %4 = arith.addi %3, %in : i32
    memref.store %4, %arg1[%2] : memref<2xi32>
    linalg.yield
  }
  %1 = linalg.generic {indexing_maps = [#tgt_map, #tgt_map], iterator_types = ["parallel"]} ins(%arg0 : tensor<2xi32>) outs(%0 : tensor<2xi32>) {
  ^bb0(%in: i32, %out: i32):
    %2 = linalg.index 0 : index
    %3 = memref.load %arg1[%2] : memref<2xi32>
    %4 = arith.addi %3, %in : i32
    memref.store %4, %arg1[%2] : memref<2xi32>
    %5 = arith.addi %in, %in : i32
    %6 = arith.muli %5, %5 : i32
    linalg.yield %6 : i32
  } -> tensor<2xi32>
  return %1 : tensor<2xi32>
}
