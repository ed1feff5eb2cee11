// A slice of stride 0 repeats one element. It becomes a view that overlaps itself, and the insert,
// done in place, changes every element.
// @tgt is mlir-opt 22 output: --one-shot-bufferize=bufferize-function-boundaries
// EXPECT: refuted

func.func @src(%t: tensor<2xi32>, %stride: index, %x: i32) -> tensor<2xi32> {
  %c1 = arith.constant 1 : index
  %slice = tensor.extract_slice %t[0] [2] [%stride] : tensor<2xi32> to tensor<2xi32>
  %r = tensor.insert %x into %slice[%c1] : tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @tgt(%arg0: memref<2xi32, strided<[?], offset: ?>>, %arg1: index, %arg2: i32) -> memref<2xi32, strided<[?], offset: ?>> {
  %c1 = arith.constant 1 : index
  %subview = memref.subview %arg0[0] [2] [%arg1] : memref<2xi32, strided<[?], offset: ?>> to memref<2xi32, strided<[?], offset: ?>>
  memref.store %arg2, %subview[%c1] : memref<2xi32, strided<[?], offset: ?>>
  return %subview : memref<2xi32, strided<[?], offset: ?>>
}
