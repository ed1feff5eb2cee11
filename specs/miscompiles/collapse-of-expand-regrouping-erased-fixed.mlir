// The input of collapse-of-expand-regrouping-erased.mlir, compiled correctly.
// Report: https://github.com/llvm/llvm-project/pull/94631
// The verdict is model-labelled.
// EXPECT: proved

func.func @src(%x: tensor<?x?xi32>, %p: index) -> tensor<?x?xi32> {
  %c1 = arith.constant 1 : index
  %w = tensor.dim %x, %c1 : tensor<?x?xi32>
  %y = tensor.expand_shape %x [[0, 1], [2]] output_shape [%p, 2, %w] : tensor<?x?xi32> into tensor<?x2x?xi32>
  %z = tensor.collapse_shape %y [[0], [1, 2]] : tensor<?x2x?xi32> into tensor<?x?xi32>
  return %z : tensor<?x?xi32>
}

func.func @tgt(%arg0: tensor<?x?xi32>, %arg1: index) -> tensor<?x?xi32> {
  %c1 = arith.constant 1 : index
  %dim = tensor.dim %arg0, %c1 : tensor<?x?xi32>
  %expanded = tensor.expand_shape %arg0 [[0, 1], [2]] output_shape [%arg1, 2, %dim] : tensor<?x?xi32> into tensor<?x2x?xi32>
  %collapsed = tensor.collapse_shape %expanded [[0], [1, 2]] : tensor<?x2x?xi32> into tensor<?x?xi32>
  return %collapsed : tensor<?x?xi32>
}
