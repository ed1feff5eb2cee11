// The body extends its operands with zeros, and the `matmul` that replaces it with their signs.
// @tgt is mlir-opt 22 output: --linalg-specialize-generic-ops
// EXPECT: refuted

func.func @src(%x: tensor<1x1xi8>, %y: tensor<1x1xi8>, %init: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %y : tensor<1x1xi8>, tensor<1x1xi8>) outs(%init : tensor<1x1xi32>) {
  ^bb0(%a: i8, %b: i8, %acc: i32):
    %left = arith.extui %a : i8 to i32
    %right = arith.extui %b : i8 to i32
    %product = arith.muli %left, %right : i32
    %sum = arith.addi %acc, %product : i32
    linalg.yield %sum : i32
  } -> tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}

func.func @tgt(%arg0: tensor<1x1xi8>, %arg1: tensor<1x1xi8>, %arg2: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %0 = linalg.matmul ins(%arg0, %arg1 : tensor<1x1xi8>, tensor<1x1xi8>) outs(%arg2 : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}
