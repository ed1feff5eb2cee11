// The input of strided-metadata-subview-offset-lost-59896.mlir, compiled correctly.
// Report: https://github.com/llvm/llvm-project/issues/59896
// The verdict is model-labelled.
// EXPECT: proved

func.func @src(%grid: memref<5x6xi32>, %top: index, %i: index, %j: index) -> i32 {
  %window = memref.subview %grid[%top, 2] [2, 3] [1, 1] : memref<5x6xi32> to memref<2x3xi32, strided<[6, 1], offset: ?>>
  %item = memref.load %window[%i, %j] : memref<2x3xi32, strided<[6, 1], offset: ?>>
  return %item : i32
}

#tgt_map = affine_map<()[s0] -> (s0 * 6 + 2)>
func.func @tgt(%arg0: memref<5x6xi32>, %arg1: index, %arg2: index, %arg3: index) -> i32 {
  %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<5x6xi32> -> memref<i32>, index, index, index, index, index
  %0 = affine.apply #tgt_map()[%arg1]
  %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [%0], sizes: [2, 3], strides: [6, 1] : memref<i32> to memref<2x3xi32, strided<[6, 1], offset: ?>>
  %1 = memref.load %reinterpret_cast[%arg2, %arg3] : memref<2x3xi32, strided<[6, 1], offset: ?>>
  return %1 : i32
}
