// The transfer_write is rebuilt on the flattened memref without its mask, so masked-off lanes are
// written too.
// @tgt is mlir-opt 22 output: --flatten-memref
// No upstream report is known.
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%grid: memref<2x4xi32>, %row: index, %values: vector<4xi32>, %keep: vector<4xi1>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %values, %grid[%row, %c0], %keep {in_bounds = [true]} : vector<4xi32>, memref<2x4xi32>
  return
}

#tgt_map = affine_map<()[s0] -> (s0 * 4)>
func.func @tgt(%arg0: memref<2x4xi32>, %arg1: index, %arg2: vector<4xi32>, %arg3: vector<4xi1>) {
  %0 = affine.apply #tgt_map()[%arg1]
  %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [8], strides: [1] : memref<2x4xi32> to memref<8xi32, strided<[1]>>
  vector.transfer_write %arg2, %reinterpret_cast[%0] : vector<4xi32>, memref<8xi32, strided<[1]>>
  return
}
