// An insert_slice of a transfer_write becomes one transfer_write although the vector covers only
// part of the slice.
// @tgt is mlir-opt 19 output: --fold-tensor-subset-ops
// Report: https://github.com/llvm/llvm-project/issues/101708
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%v: vector<2xi32>, %tile: tensor<4xi32>, %row: tensor<6xi32>) -> tensor<6xi32> {
  %zero = arith.constant 0 : index
  %new = vector.transfer_write %v, %tile[%zero] {in_bounds = [true]} : vector<2xi32>, tensor<4xi32>
  %out = tensor.insert_slice %new into %row[1] [4] [1] : tensor<4xi32> into tensor<6xi32>
  return %out : tensor<6xi32>
}

func.func @tgt(%arg0: vector<2xi32>, %arg1: tensor<4xi32>, %arg2: tensor<6xi32>) -> tensor<6xi32> {
  %c1 = arith.constant 1 : index
  %0 = vector.transfer_write %arg0, %arg2[%c1] {in_bounds = [true]} : vector<2xi32>, tensor<6xi32>
  return %0 : tensor<6xi32>
}
