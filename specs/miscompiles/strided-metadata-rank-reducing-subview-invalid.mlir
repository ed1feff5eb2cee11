// The wrong unit dimension of a rank-reducing subview is dropped, so the reinterpret_cast gets
// sizes [3, 1] for a result of shape 1x3.
// @tgt is mlir-opt 22 output: --expand-strided-metadata
// No upstream report is known.
// The verdict is model-labelled.
// EXPECT: invalid

func.func @src(%cube: memref<?x?x?xi32, strided<[?, ?, ?], offset: ?>>) -> memref<1x3xi32, strided<[?, ?], offset: ?>> {
  %strip = memref.subview %cube[0, 0, 0] [1, 3, 1] [1, 1, 1] : memref<?x?x?xi32, strided<[?, ?, ?], offset: ?>> to memref<1x3xi32, strided<[?, ?], offset: ?>>
  return %strip : memref<1x3xi32, strided<[?, ?], offset: ?>>
}

"func.func"() <{function_type = (memref<?x?x?xi32, strided<[?, ?, ?], offset: ?>>) -> memref<1x3xi32, strided<[?, ?], offset: ?>>, sym_name = "tgt"}> ({
^bb0(%arg0: memref<?x?x?xi32, strided<[?, ?, ?], offset: ?>>):
  %0:8 = "memref.extract_strided_metadata"(%arg0) : (memref<?x?x?xi32, strided<[?, ?, ?], offset: ?>>) -> (memref<i32>, index, index, index, index, index, index, index)
  %1 = "memref.reinterpret_cast"(%0#0, %0#1, %0#6, %0#7) <{operandSegmentSizes = array<i32: 1, 1, 0, 2>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 3, 1>, static_strides = array<i64: -9223372036854775808, -9223372036854775808>}> : (memref<i32>, index, index, index) -> memref<1x3xi32, strided<[?, ?], offset: ?>>
  "func.return"(%1) : (memref<1x3xi32, strided<[?, ?], offset: ?>>) -> ()
}) : () -> ()
