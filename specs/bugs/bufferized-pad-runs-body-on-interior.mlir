// The padding body runs at every index of the result, where it need be defined only in the padding.
// Here it divides by zero at index 0.
// @tgt is mlir-opt 22 output: --one-shot-bufferize=bufferize-function-boundaries
// EXPECT: refuted

func.func @src(%t: tensor<2xindex>) -> tensor<3xindex> {
  %c6 = arith.constant 6 : index
  %padded = tensor.pad %t low[0] high[1] {
  ^bb0(%i: index):
    %share = arith.divui %c6, %i : index
    tensor.yield %share : index
  } : tensor<2xindex> to tensor<3xindex>
  return %padded : tensor<3xindex>
}

func.func @tgt(%arg0: memref<2xindex, strided<[?], offset: ?>>) -> memref<3xindex> {
  %c6 = arith.constant 6 : index
  %alloc = memref.alloc() {alignment = 64 : i64} : memref<3xindex>
  linalg.map outs(%alloc : memref<3xindex>)
    (%init: index) {
      %0 = linalg.index 0 : index
      %1 = arith.divui %c6, %0 : index
      linalg.yield %1 : index
    }
  %subview = memref.subview %alloc[0] [2] [1] : memref<3xindex> to memref<2xindex, strided<[1]>>
  memref.copy %arg0, %subview : memref<2xindex, strided<[?], offset: ?>> to memref<2xindex, strided<[1]>>
  %cast = memref.cast %alloc : memref<3xindex> to memref<3xindex, strided<[?], offset: ?>>
  return %alloc : memref<3xindex>
}
