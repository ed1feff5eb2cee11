// The input of reinterpret-cast-fold-ignores-offset-reset.mlir, compiled correctly.
// No upstream report is known.
// The verdict is model-labelled.
// EXPECT: proved

func.func @src(%tail: memref<3xi32, strided<[1], offset: ?>>, %pos: index) -> i32 {
  %head = memref.reinterpret_cast %tail to offset: [0], sizes: [3], strides: [1] : memref<3xi32, strided<[1], offset: ?>> to memref<3xi32, strided<[1], offset: ?>>
  %item = memref.load %head[%pos] : memref<3xi32, strided<[1], offset: ?>>
  return %item : i32
}

func.func @tgt(%arg0: memref<3xi32, strided<[1], offset: ?>>, %arg1: index) -> i32 {
  %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [3], strides: [1] : memref<3xi32, strided<[1], offset: ?>> to memref<3xi32, strided<[1], offset: ?>>
  %0 = memref.load %reinterpret_cast[%arg1] : memref<3xi32, strided<[1], offset: ?>>
  return %0 : i32
}
