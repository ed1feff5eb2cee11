// A write of one row is taken to overwrite the whole tensor, so its fresh buffer gets no copy of
// the other row.
// @tgt is mlir-opt 22 output: --one-shot-bufferize
// EXPECT: refuted

func.func @src(%t: tensor<2x2xi32>, %row: vector<2xi32>) -> tensor<2x2xi32> {
  %c0 = arith.constant 0 : index
  %new = vector.transfer_write %row, %t[%c0, %c0] : vector<2xi32>, tensor<2x2xi32>
  return %new : tensor<2x2xi32>
}

func.func @tgt(%arg0: tensor<2x2xi32>, %arg1: vector<2xi32>) -> tensor<2x2xi32> {
  %c0 = arith.constant 0 : index
  %alloc = memref.alloc() {alignment = 64 : i64} : memref<2x2xi32>
  vector.transfer_write %arg1, %alloc[%c0, %c0] : vector<2xi32>, memref<2x2xi32>
  %0 = bufferization.to_tensor %alloc : memref<2x2xi32> to tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}
