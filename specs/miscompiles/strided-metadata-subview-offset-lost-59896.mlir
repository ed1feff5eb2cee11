// The expanded subview points at the start of the base buffer instead of at the window.
// @tgt is reconstructed from the report: --expand-strided-metadata
// Report: https://github.com/llvm/llvm-project/issues/59896
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%grid: memref<5x6xi32>, %top: index, %i: index, %j: index) -> i32 {
  %window = memref.subview %grid[%top, 2] [2, 3] [1, 1] : memref<5x6xi32> to memref<2x3xi32, strided<[6, 1], offset: ?>>
  %item = memref.load %window[%i, %j] : memref<2x3xi32, strided<[6, 1], offset: ?>>
  return %item : i32
}

func.func @tgt(%grid: memref<5x6xi32>, %top: index, %i: index, %j: index) -> i32 {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %grid : memref<5x6xi32> -> memref<i32>, index, index, index, index, index
  %window = memref.reinterpret_cast %base to offset: [%offset], sizes: [2, 3], strides: [6, 1] : memref<i32> to memref<2x3xi32, strided<[6, 1], offset: ?>>
  %item = memref.load %window[%i, %j] : memref<2x3xi32, strided<[6, 1], offset: ?>>
  return %item : i32
}
