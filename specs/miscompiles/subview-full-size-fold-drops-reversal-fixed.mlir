// The input of subview-full-size-fold-drops-reversal.mlir, compiled correctly.
// Report: https://github.com/llvm/llvm-project/pull/105635
// The verdict is model-labelled.
// EXPECT: proved

func.func @src(%row: memref<7xi32, strided<[?], offset: ?>>, %pos: index) -> i32 {
  %mirror = memref.subview %row[6] [7] [-1] : memref<7xi32, strided<[?], offset: ?>> to memref<7xi32, strided<[?], offset: ?>>
  %item = memref.load %mirror[%pos] : memref<7xi32, strided<[?], offset: ?>>
  return %item : i32
}

func.func @tgt(%arg0: memref<7xi32, strided<[?], offset: ?>>, %arg1: index) -> i32 {
  %subview = memref.subview %arg0[6] [7] [-1] : memref<7xi32, strided<[?], offset: ?>> to memref<7xi32, strided<[?], offset: ?>>
  %0 = memref.load %subview[%arg1] : memref<7xi32, strided<[?], offset: ?>>
  return %0 : i32
}
