// expand_shape of collapse_shape becomes one collapse_shape with a guessed grouping of the dynamic
// dimensions, which ignores the requested output shape.
// @tgt is mlir-opt 20 output: --canonicalize
// Report: https://github.com/llvm/llvm-project/pull/142663
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%cube: memref<?x?x?xi32>, %rows: index, %cols: index, %i: index, %j: index) -> i32 {
  %flat = memref.collapse_shape %cube [[0, 1, 2]] : memref<?x?x?xi32> into memref<?xi32>
  %matrix = memref.expand_shape %flat [[0, 1]] output_shape [%rows, %cols] : memref<?xi32> into memref<?x?xi32>
  %item = memref.load %matrix[%i, %j] : memref<?x?xi32>
  return %item : i32
}

func.func @tgt(%arg0: memref<?x?x?xi32>, %arg1: index, %arg2: index, %arg3: index, %arg4: index) -> i32 {
  %collapse_shape = memref.collapse_shape %arg0 [[0], [1, 2]] : memref<?x?x?xi32> into memref<?x?xi32>
  %0 = memref.load %collapse_shape[%arg3, %arg4] : memref<?x?xi32>
  return %0 : i32
}
