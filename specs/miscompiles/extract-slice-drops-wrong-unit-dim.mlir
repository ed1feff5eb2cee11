// After folding a constant size into a rank-reducing extract_slice, the result type drops the first
// unit dimension instead of the one the op dropped, which transposes the shape.
// @tgt is mlir-opt 22 output: --canonicalize
// Report: https://github.com/llvm/llvm-project/pull/178118
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%cube: tensor<1x3x2xi32>, %len: index) -> tensor<?x?xi32> {
  %one = arith.constant 1 : index
  %col = tensor.extract_slice %cube[0, 0, 1] [%one, %len, 1] [1, 1, 1] : tensor<1x3x2xi32> to tensor<?x?xi32>
  return %col : tensor<?x?xi32>
}

func.func @tgt(%arg0: tensor<1x3x2xi32>, %arg1: index) -> tensor<?x?xi32> {
  %extracted_slice = tensor.extract_slice %arg0[0, 0, 1] [1, %arg1, 1] [1, 1, 1] : tensor<1x3x2xi32> to tensor<?x1xi32>
  %cast = tensor.cast %extracted_slice : tensor<?x1xi32> to tensor<?x?xi32>
  return %cast : tensor<?x?xi32>
}
