// Two transfers are judged disjoint from their start indices without looking at the permutation
// map, so a stored row is forwarded past a column write that crosses it.
// @tgt is mlir-opt 22 output: --test-vector-transferop-opt
// No upstream report is known.
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%grid: memref<3x3xi32>, %row: vector<3xi32>, %column: vector<3xi32>) -> vector<3xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant 0 : i32
  vector.transfer_write %row, %grid[%c2, %c0] {in_bounds = [true]} : vector<3xi32>, memref<3x3xi32>
  vector.transfer_write %column, %grid[%c0, %c0] {in_bounds = [true], permutation_map = affine_map<(r, c) -> (r)>} : vector<3xi32>, memref<3x3xi32>
  %back = vector.transfer_read %grid[%c2, %c0], %pad {in_bounds = [true]} : memref<3x3xi32>, vector<3xi32>
  return %back : vector<3xi32>
}

#tgt_map = affine_map<(d0, d1) -> (d0)>
func.func @tgt(%arg0: memref<3x3xi32>, %arg1: vector<3xi32>, %arg2: vector<3xi32>) -> vector<3xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c0_i32 = arith.constant 0 : i32
  vector.transfer_write %arg1, %arg0[%c2, %c0] {in_bounds = [true]} : vector<3xi32>, memref<3x3xi32>
  vector.transfer_write %arg2, %arg0[%c0, %c0] {in_bounds = [true], permutation_map = #tgt_map} : vector<3xi32>, memref<3x3xi32>
  return %arg1 : vector<3xi32>
}
