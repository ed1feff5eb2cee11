// The input of eliminate-empty-slice-uses-itself.mlir, compiled correctly.
// Report: https://github.com/llvm/llvm-project/pull/95978
// The verdict is model-labelled.
// EXPECT: proved

func.func @src(%v: i32) -> tensor<2xi32> {
  %blank = tensor.empty() : tensor<2xi32>
  %filled = linalg.fill ins(%v : i32) outs(%blank : tensor<2xi32>) -> tensor<2xi32>
  %out = tensor.insert_slice %filled into %blank[0] [2] [1] : tensor<2xi32> into tensor<2xi32>
  return %out : tensor<2xi32>
}

func.func @tgt(%arg0: i32) -> tensor<2xi32> {
  %0 = tensor.empty() : tensor<2xi32>
  %extracted_slice = tensor.extract_slice %0[0] [2] [1] : tensor<2xi32> to tensor<2xi32>
  %1 = linalg.fill ins(%arg0 : i32) outs(%extracted_slice : tensor<2xi32>) -> tensor<2xi32>
  %inserted_slice = tensor.insert_slice %1 into %0[0] [2] [1] : tensor<2xi32> into tensor<2xi32>
  return %inserted_slice : tensor<2xi32>
}
