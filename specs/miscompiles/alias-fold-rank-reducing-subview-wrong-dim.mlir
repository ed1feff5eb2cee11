// With all strides dynamic, the leading unit dimension is taken as the dropped one instead of the
// trailing one, so the load index lands on the wrong dimension of the source.
// @tgt is mlir-opt 22 output: --fold-memref-alias-ops
// Report: https://github.com/llvm/llvm-project/pull/184334
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%cube: memref<?x?x?xi32, strided<[?, ?, ?], offset: ?>>, %pos: index) -> i32 {
  %c0 = arith.constant 0 : index
  %strip = memref.subview %cube[0, 0, 0] [1, 3, 1] [1, 1, 1] : memref<?x?x?xi32, strided<[?, ?, ?], offset: ?>> to memref<1x3xi32, strided<[?, ?], offset: ?>>
  %item = memref.load %strip[%c0, %pos] : memref<1x3xi32, strided<[?, ?], offset: ?>>
  return %item : i32
}

func.func @tgt(%arg0: memref<?x?x?xi32, strided<[?, ?, ?], offset: ?>>, %arg1: index) -> i32 {
  %c0 = arith.constant 0 : index
  %0 = memref.load %arg0[%c0, %c0, %arg1] : memref<?x?x?xi32, strided<[?, ?, ?], offset: ?>>
  return %0 : i32
}
