// One tensor.empty feeds both sides of an insert_slice and is replaced by a slice of itself.
// @tgt is mlir-opt 19 output: --eliminate-empty-tensors
// Report: https://github.com/llvm/llvm-project/pull/95978
// The verdict is model-labelled.
// EXPECT: invalid

func.func @src(%v: i32) -> tensor<2xi32> {
  %blank = tensor.empty() : tensor<2xi32>
  %filled = linalg.fill ins(%v : i32) outs(%blank : tensor<2xi32>) -> tensor<2xi32>
  %out = tensor.insert_slice %filled into %blank[0] [2] [1] : tensor<2xi32> into tensor<2xi32>
  return %out : tensor<2xi32>
}

"func.func"() <{function_type = (i32) -> tensor<2xi32>, sym_name = "tgt"}> ({
^bb0(%arg0: i32):
  %0 = "tensor.extract_slice"(%0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (tensor<2xi32>) -> tensor<2xi32>
  %1 = "linalg.fill"(%arg0, %0) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%arg1: i32, %arg2: i32):
    "linalg.yield"(%arg1) : (i32) -> ()
  }) : (i32, tensor<2xi32>) -> tensor<2xi32>
  %2 = "tensor.insert_slice"(%1, %0) <{operandSegmentSizes = array<i32: 1, 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  "func.return"(%2) : (tensor<2xi32>) -> ()
}) : () -> ()
