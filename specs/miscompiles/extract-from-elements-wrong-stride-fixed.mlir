// The input of extract-from-elements-wrong-stride.mlir, compiled correctly.
// Report: https://github.com/llvm/llvm-project/pull/75109
// The verdict is model-labelled.
// EXPECT: proved

func.func @src(%a: i32, %b: i32, %c: i32, %d: i32, %e: i32, %f: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %grid = tensor.from_elements %a, %b, %c, %d, %e, %f : tensor<2x3xi32>
  %cell = tensor.extract %grid[%one, %zero] : tensor<2x3xi32>
  return %cell : i32
}

func.func @tgt(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i32, %arg4: i32, %arg5: i32) -> i32 {
  return %arg3 : i32
}
