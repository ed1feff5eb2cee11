// Folding a constant size picks the wrong unit dimension to drop and then casts between
// incompatible shapes.
// @tgt is mlir-opt 22 output: --canonicalize
// Report: https://github.com/llvm/llvm-project/pull/178118
// The verdict is model-labelled.
// EXPECT: invalid

func.func @src(%cube: tensor<2x3x2xi32>) -> tensor<1x?xi32> {
  %len = arith.constant 3 : index
  %s = tensor.extract_slice %cube[1, 0, 1] [1, %len, 1] [1, 1, 1] : tensor<2x3x2xi32> to tensor<1x?xi32>
  return %s : tensor<1x?xi32>
}

"func.func"() <{function_type = (tensor<2x3x2xi32>) -> tensor<1x?xi32>, sym_name = "tgt"}> ({
^bb0(%arg0: tensor<2x3x2xi32>):
  %0 = "tensor.extract_slice"(%arg0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 1, 0, 1>, static_sizes = array<i64: 1, 3, 1>, static_strides = array<i64: 1, 1, 1>}> : (tensor<2x3x2xi32>) -> tensor<3x1xi32>
  %1 = "tensor.cast"(%0) : (tensor<3x1xi32>) -> tensor<1x?xi32>
  "func.return"(%1) : (tensor<1x?xi32>) -> ()
}) : () -> ()
