// The input of bufferize-masked-write-skips-copy.mlir, compiled correctly.
// No upstream report is known.
// The verdict is model-labelled.
// EXPECT: proved

func.func @src(%v: vector<3xi32>, %lanes: vector<3xi1>, %row: tensor<3xi32>) -> tensor<3xi32> {
  %zero = arith.constant 0 : index
  %out = vector.transfer_write %v, %row[%zero], %lanes {in_bounds = [true]} : vector<3xi32>, tensor<3xi32>
  return %out : tensor<3xi32>
}

func.func @tgt(%arg0: vector<3xi32>, %arg1: vector<3xi1>, %arg2: tensor<3xi32>) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %0 = bufferization.to_buffer %arg2 : tensor<3xi32> to memref<3xi32, strided<[?], offset: ?>>
  %alloc = memref.alloc() {alignment = 64 : i64} : memref<3xi32>
  memref.copy %0, %alloc : memref<3xi32, strided<[?], offset: ?>> to memref<3xi32>
  vector.transfer_write %arg0, %alloc[%c0], %arg1 {in_bounds = [true]} : vector<3xi32>, memref<3xi32>
  %1 = bufferization.to_tensor %alloc : memref<3xi32> to tensor<3xi32>
  return %1 : tensor<3xi32>
}
