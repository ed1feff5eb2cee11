// Folding a constant stride drops the wrong unit axis, and folding the resulting cast then moves
// the size 2 to another axis.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%t: tensor<1x2x2xi64>) -> tensor<1x2xi64> {
  %c1 = arith.constant 1 : index
  %r = tensor.extract_slice %t[0, 0, 0] [1, 2, 1] [1, %c1, 1] : tensor<1x2x2xi64> to tensor<1x2xi64>
  return %r : tensor<1x2xi64>
}

func.func @tgt(%arg0: tensor<1x2x2xi64>) -> tensor<1x2xi64> {
  %extracted_slice = tensor.extract_slice %arg0[0, 0, 0] [1, 1, 2] [1, 1, 1] : tensor<1x2x2xi64> to tensor<1x2xi64>
  return %extracted_slice : tensor<1x2xi64>
}
