// A reinterpret_cast to offset 0 is folded to its source because the two types are equal, although
// the source has a dynamic offset that need not be 0.
// @tgt is mlir-opt 22 output: --canonicalize
// No upstream report is known.
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%tail: memref<3xi32, strided<[1], offset: ?>>, %pos: index) -> i32 {
  %head = memref.reinterpret_cast %tail to offset: [0], sizes: [3], strides: [1] : memref<3xi32, strided<[1], offset: ?>> to memref<3xi32, strided<[1], offset: ?>>
  %item = memref.load %head[%pos] : memref<3xi32, strided<[1], offset: ?>>
  return %item : i32
}

func.func @tgt(%arg0: memref<3xi32, strided<[1], offset: ?>>, %arg1: index) -> i32 {
  %0 = memref.load %arg0[%arg1] : memref<3xi32, strided<[1], offset: ?>>
  return %0 : i32
}
