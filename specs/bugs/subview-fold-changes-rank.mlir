// Folding constant operands gives a rank-reducing subview its dropped axis back, so its load has
// too few indices.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: invalid

func.func @src(%m: memref<1x8x1xi32>, %j: index) -> i32 {
  %c1 = arith.constant 1 : index
  %view = memref.subview %m[0, 0, 0] [1, 8, %c1] [2, %c1, 1] : memref<1x8x1xi32> to memref<8x?xi32, strided<[?, 1]>>
  %x = memref.load %view[%c1, %j] : memref<8x?xi32, strided<[?, 1]>>
  return %x : i32
}

"func.func"() <{function_type = (memref<1x8x1xi32>, index) -> i32, sym_name = "tgt"}> ({
^bb0(%arg0: memref<1x8x1xi32>, %arg1: index):
  %0 = "arith.constant"() <{value = 1 : index}> : () -> index
  %1 = "memref.subview"(%arg0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0, 0, 0>, static_sizes = array<i64: 1, 8, 1>, static_strides = array<i64: 2, 1, 1>}> : (memref<1x8x1xi32>) -> memref<1x8x1xi32, strided<[16, 1, 1]>>
  %2 = "memref.load"(%1, %0, %arg1) : (memref<1x8x1xi32, strided<[16, 1, 1]>>, index, index) -> i32
  "func.return"(%2) : (i32) -> ()
}) : () -> ()
