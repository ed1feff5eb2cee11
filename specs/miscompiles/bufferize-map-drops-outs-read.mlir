// linalg.map claims never to read its init, so bufferization gives it a fresh buffer without
// copying although the body uses the init element.
// @tgt is mlir-opt 22 output: --one-shot-bufferize
// Report: https://github.com/llvm/llvm-project/issues/213241
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%x: tensor<3xi32>, %acc: tensor<3xi32>) -> tensor<3xi32> {
  %out = linalg.map ins(%x : tensor<3xi32>) outs(%acc : tensor<3xi32>)
    (%e: i32, %old: i32) {
      %sum = arith.addi %e, %old : i32
      linalg.yield %sum : i32
    }
  return %out : tensor<3xi32>
}

func.func @tgt(%arg0: tensor<3xi32>, %arg1: tensor<3xi32>) -> tensor<3xi32> {
  %0 = bufferization.to_buffer %arg0 : tensor<3xi32> to memref<3xi32, strided<[?], offset: ?>>
  %alloc = memref.alloc() {alignment = 64 : i64} : memref<3xi32>
  linalg.map ins(%0 : memref<3xi32, strided<[?], offset: ?>>) outs(%alloc : memref<3xi32>)
    (%in: i32, %init: i32) {
      %2 = arith.addi %in, %init : i32
      linalg.yield %2 : i32
    }
  %1 = bufferization.to_tensor %alloc : memref<3xi32> to tensor<3xi32>
  return %1 : tensor<3xi32>
}
