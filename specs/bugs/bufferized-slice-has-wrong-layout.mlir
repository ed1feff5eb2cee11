// A rank-reducing slice with two unit axes and dynamic strides becomes a subview with a layout that
// MLIR does not infer. The meaning is kept: it is the verifier of mlir-opt 22 that objects.
// @tgt is mlir-opt 22 output: --one-shot-bufferize=bufferize-function-boundaries
// EXPECT: proved

func.func @src(%x: i32, %n: index, %s: index) -> tensor<1x?xi32> {
  %t = tensor.splat %x : tensor<4x4x2xi32>
  %r = tensor.extract_slice %t[0, 0, 0] [1, %n, 1] [%s, 1, %s] : tensor<4x4x2xi32> to tensor<1x?xi32>
  return %r : tensor<1x?xi32>
}

"func.func"() <{function_type = (i32, index, index) -> memref<1x?xi32, strided<[?, 2]>>, sym_name = "tgt"}> ({
^bb0(%arg0: i32, %arg1: index, %arg2: index):
  %0 = "memref.alloc"() <{alignment = 64 : i64, operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<4x4x2xi32>
  "linalg.map"(%0) ({
  ^bb0(%arg3: i32):
    "linalg.yield"(%arg0) : (i32) -> ()
  }) : (memref<4x4x2xi32>) -> ()
  %1 = "memref.subview"(%0, %arg1, %arg2, %arg2) <{operandSegmentSizes = array<i32: 1, 0, 1, 2>, static_offsets = array<i64: 0, 0, 0>, static_sizes = array<i64: 1, -9223372036854775808, 1>, static_strides = array<i64: -9223372036854775808, 1, -9223372036854775808>}> : (memref<4x4x2xi32>, index, index, index) -> memref<1x?xi32, strided<[?, 2]>>
  %2 = "memref.cast"(%1) : (memref<1x?xi32, strided<[?, 2]>>) -> memref<1x?xi32, strided<[?, ?], offset: ?>>
  "func.return"(%1) : (memref<1x?xi32, strided<[?, 2]>>) -> ()
}) : () -> ()
