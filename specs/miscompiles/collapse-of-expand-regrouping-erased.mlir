// An expand_shape followed by a collapse_shape with a different grouping is erased because the
// outer types match, although the dynamic extents differ.
// @tgt is mlir-opt 17 output: --canonicalize
// Report: https://github.com/llvm/llvm-project/pull/94631
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%x: tensor<?x?xi32>, %p: index) -> tensor<?x?xi32> {
  %c1 = arith.constant 1 : index
  %w = tensor.dim %x, %c1 : tensor<?x?xi32>
  %y = tensor.expand_shape %x [[0, 1], [2]] output_shape [%p, 2, %w] : tensor<?x?xi32> into tensor<?x2x?xi32>
  %z = tensor.collapse_shape %y [[0], [1, 2]] : tensor<?x2x?xi32> into tensor<?x?xi32>
  return %z : tensor<?x?xi32>
}

func.func @tgt(%arg0: tensor<?x?xi32>, %arg1: index) -> tensor<?x?xi32> {
  return %arg0 : tensor<?x?xi32>
}
