// The extents 0 and ? are multiplied to a static 0, where the op needs a dynamic extent.
// @tgt is mlir-opt 22 output: --one-shot-bufferize=bufferize-function-boundaries
// EXPECT: invalid

func.func @src(%t: tensor<0x?xi32>) -> tensor<?xi32> {
  %r = tensor.collapse_shape %t [[0, 1]] : tensor<0x?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}

"func.func"() <{function_type = (memref<0x?xi32, strided<[?, ?], offset: ?>>) -> memref<0xi32>, sym_name = "tgt"}> ({
^bb0(%arg0: memref<0x?xi32, strided<[?, ?], offset: ?>>):
  %0 = "arith.constant"() <{value = 1 : index}> : () -> index
  %1 = "memref.dim"(%arg0, %0) : (memref<0x?xi32, strided<[?, ?], offset: ?>>, index) -> index
  %2 = "memref.alloc"(%1) <{alignment = 64 : i64, operandSegmentSizes = array<i32: 1, 0>}> : (index) -> memref<0x?xi32>
  "memref.copy"(%arg0, %2) : (memref<0x?xi32, strided<[?, ?], offset: ?>>, memref<0x?xi32>) -> ()
  %3 = "memref.collapse_shape"(%2) <{reassociation = [[0, 1]]}> : (memref<0x?xi32>) -> memref<0xi32>
  %4 = "memref.cast"(%3) : (memref<0xi32>) -> memref<?xi32, strided<[?], offset: ?>>
  "func.return"(%3) : (memref<0xi32>) -> ()
}) : () -> ()
