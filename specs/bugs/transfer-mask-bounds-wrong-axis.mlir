// The mask for a transfer's bounds comes from the last axis of the memory, though the transfer runs
// along another.
// @tgt is mlir-opt 22 output: --convert-vector-to-llvm
// EXPECT: refuted

func.func @src(%m: memref<2x1xi32>, %row: index, %padding: i32) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %column = vector.transfer_read %m[%row, %c0], %padding
    {permutation_map = affine_map<(i, j) -> (i)>} : memref<2x1xi32>, vector<2xi32>
  return %column : vector<2xi32>
}

func.func @tgt(%arg0: memref<2x1xi32>, %arg1: index, %arg2: i32) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<[true, false]> : vector<2xi1>
  %0 = vector.transfer_read %arg0[%arg1, %c0], %arg2, %cst {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} : memref<2x1xi32>, vector<2xi32>
  return %0 : vector<2xi32>
}
