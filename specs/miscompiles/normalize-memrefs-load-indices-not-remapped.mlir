// The layout map is removed from the buffer and applied to the affine accesses, but the indices of
// memref.load are left as they were.
// @tgt is mlir-opt 20 output: --normalize-memrefs
// Report: https://github.com/llvm/llvm-project/issues/111646
// The verdict is model-labelled.
// EXPECT: refuted

#swapped = affine_map<(r, c) -> (c, r)>
func.func @src(%upper: i32, %lower: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %square = memref.alloc() : memref<3x3xi32, #swapped>
  affine.store %upper, %square[0, 2] : memref<3x3xi32, #swapped>
  affine.store %lower, %square[2, 0] : memref<3x3xi32, #swapped>
  %item = memref.load %square[%c0, %c2] : memref<3x3xi32, #swapped>
  memref.dealloc %square : memref<3x3xi32, #swapped>
  return %item : i32
}

#tgt_map = affine_map<() -> (0)>
#tgt_map1 = affine_map<() -> (2)>
func.func @tgt(%arg0: i32, %arg1: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %alloc = memref.alloc() : memref<3x3xi32>
  %0 = affine.apply #tgt_map()
  %1 = affine.apply #tgt_map1()
  affine.store %arg0, %alloc[2, 0] : memref<3x3xi32>
  %2 = affine.apply #tgt_map1()
  %3 = affine.apply #tgt_map()
  affine.store %arg1, %alloc[0, 2] : memref<3x3xi32>
  %4 = memref.load %alloc[%c0, %c2] : memref<3x3xi32>
  memref.dealloc %alloc : memref<3x3xi32>
  return %4 : i32
}
