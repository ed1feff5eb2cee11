// The stride of a collapsed group is taken from its innermost dimension even when that dimension
// has size 1 at run time and its stride means nothing.
// @tgt is mlir-opt 22 output: --expand-strided-metadata
// Report: https://github.com/llvm/llvm-project/issues/61158
// The verdict is model-labelled, and rests on a ruling in docs/semantics.md.
// By that ruling @src is undefined where the collapse would move an element.
// EXPECT: proved

func.func @src(%grid: memref<3x5xi32>, %cols: index, %pos: index) -> i32 {
  %left = memref.subview %grid[0, 0] [3, %cols] [1, 1] : memref<3x5xi32> to memref<3x?xi32, strided<[5, 1]>>
  %flat = memref.collapse_shape %left [[0, 1]] : memref<3x?xi32, strided<[5, 1]>> into memref<?xi32, strided<[?]>>
  %item = memref.load %flat[%pos] : memref<?xi32, strided<[?]>>
  return %item : i32
}

#tgt_map = affine_map<()[s0] -> (s0 * 3)>
func.func @tgt(%arg0: memref<3x5xi32>, %arg1: index, %arg2: index) -> i32 {
  %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<3x5xi32> -> memref<i32>, index, index, index, index, index
  %0 = affine.apply #tgt_map()[%arg1]
  %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [0], sizes: [%0], strides: [1] : memref<i32> to memref<?xi32, strided<[?]>>
  %1 = memref.load %reinterpret_cast[%arg2] : memref<?xi32, strided<[?]>>
  return %1 : i32
}
