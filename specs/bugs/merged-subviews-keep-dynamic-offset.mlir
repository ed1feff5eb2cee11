// Two subviews are merged and their constant offsets folded, but the result type keeps its dynamic
// offset. The meaning is kept: it is the verifier of mlir-opt 22 that objects.
// @tgt is mlir-opt 22 output: --fold-memref-alias-ops
// EXPECT: proved

func.func @src(%m: memref<4xi32>) -> memref<1xi32, strided<[1], offset: ?>> {
  %c0 = arith.constant 0 : index
  %outer = memref.subview %m[%c0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  %inner = memref.subview %outer[1] [1] [1] : memref<2xi32, strided<[1], offset: ?>> to memref<1xi32, strided<[1], offset: ?>>
  return %inner : memref<1xi32, strided<[1], offset: ?>>
}

"func.func"() <{function_type = (memref<4xi32>) -> memref<1xi32, strided<[1], offset: ?>>, sym_name = "tgt"}> ({
^bb0(%arg0: memref<4xi32>):
  %0 = "memref.subview"(%arg0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 1>, static_sizes = array<i64: 1>, static_strides = array<i64: 1>}> : (memref<4xi32>) -> memref<1xi32, strided<[1], offset: ?>>
  "func.return"(%0) : (memref<1xi32, strided<[1], offset: ?>>) -> ()
}) : () -> ()
