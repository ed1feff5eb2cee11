// A subview with a static shape and the same type as its source is folded to the source without
// looking at its offsets and strides.
// @tgt is mlir-opt 19 output: --canonicalize
// Report: https://github.com/llvm/llvm-project/pull/105635
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%row: memref<7xi32, strided<[?], offset: ?>>, %pos: index) -> i32 {
  %mirror = memref.subview %row[6] [7] [-1] : memref<7xi32, strided<[?], offset: ?>> to memref<7xi32, strided<[?], offset: ?>>
  %item = memref.load %mirror[%pos] : memref<7xi32, strided<[?], offset: ?>>
  return %item : i32
}

func.func @tgt(%arg0: memref<7xi32, strided<[?], offset: ?>>, %arg1: index) -> i32 {
  %0 = memref.load %arg0[%arg1] : memref<7xi32, strided<[?], offset: ?>>
  return %0 : i32
}
