// The contraction matcher looks through any unary op in the body, so a negated product becomes a
// plain matmul.
// @tgt is mlir-opt 22 output: --linalg-specialize-generic-ops
// Report: https://github.com/llvm/llvm-project/issues/197178
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%a: tensor<1x2xf32>, %b: tensor<2x1xf32>, %c: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %out = linalg.generic {
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<1x2xf32>, tensor<2x1xf32>) outs(%c : tensor<1x1xf32>) {
  ^bb0(%x: f32, %y: f32, %acc: f32):
    %prod = arith.mulf %x, %y : f32
    %neg = arith.negf %prod : f32
    %sum = arith.addf %acc, %neg : f32
    linalg.yield %sum : f32
  } -> tensor<1x1xf32>
  return %out : tensor<1x1xf32>
}

func.func @tgt(%arg0: tensor<1x2xf32>, %arg1: tensor<2x1xf32>, %arg2: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %0 = linalg.matmul ins(%arg0, %arg1 : tensor<1x2xf32>, tensor<2x1xf32>) outs(%arg2 : tensor<1x1xf32>) -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}
