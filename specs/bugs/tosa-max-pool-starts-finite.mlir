// Each window starts from the lowest finite number, which beats -inf.
// @tgt is mlir-opt 22 output: --pass-pipeline="builtin.module(func.func(tosa-to-linalg-named))"
// EXPECT: refuted

func.func @src(%x: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %r = tosa.max_pool2d %x {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
    : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}

func.func @tgt(%arg0: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %cst = arith.constant -3.40282347E+38 : f32
  %0 = tensor.empty() : tensor<1x1x1x1xf32>
  %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  %2 = tensor.empty() : tensor<1x1xf32>
  %3 = linalg.pooling_nhwc_max {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%arg0, %2 : tensor<1x1x1x1xf32>, tensor<1x1xf32>) outs(%1 : tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %3 : tensor<1x1x1x1xf32>
}
