// An operand without elements becomes a subview that starts at the end of its buffer. The meaning
// is kept: it is the verifier of mlir-opt 22 that objects.
// @tgt is mlir-opt 22 output: --one-shot-bufferize=bufferize-function-boundaries
// EXPECT: proved

func.func @src(%a: tensor<2xf32>, %b: tensor<0xf32>) -> tensor<2xf32> {
  %r = tensor.concat dim(0) %a, %b : (tensor<2xf32>, tensor<0xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

"func.func"() <{function_type = (memref<2xf32, strided<[?], offset: ?>>, memref<0xf32, strided<[?], offset: ?>>) -> memref<2xf32>, sym_name = "tgt"}> ({
^bb0(%arg0: memref<2xf32, strided<[?], offset: ?>>, %arg1: memref<0xf32, strided<[?], offset: ?>>):
  %0 = "memref.alloc"() <{alignment = 64 : i64, operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<2xf32>
  %1 = "memref.subview"(%0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (memref<2xf32>) -> memref<2xf32, strided<[1]>>
  "memref.copy"(%arg0, %1) : (memref<2xf32, strided<[?], offset: ?>>, memref<2xf32, strided<[1]>>) -> ()
  %2 = "memref.subview"(%0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 2>, static_sizes = array<i64: 0>, static_strides = array<i64: 1>}> : (memref<2xf32>) -> memref<0xf32, strided<[1], offset: 2>>
  "memref.copy"(%arg1, %2) : (memref<0xf32, strided<[?], offset: ?>>, memref<0xf32, strided<[1], offset: 2>>) -> ()
  %3 = "memref.cast"(%0) : (memref<2xf32>) -> memref<2xf32, strided<[?], offset: ?>>
  "func.return"(%0) : (memref<2xf32>) -> ()
}) : () -> ()
