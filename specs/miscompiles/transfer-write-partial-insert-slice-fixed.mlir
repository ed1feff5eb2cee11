// The input of transfer-write-partial-insert-slice.mlir, compiled correctly.
// Report: https://github.com/llvm/llvm-project/issues/101708
// The verdict is model-labelled.
// EXPECT: proved

func.func @src(%v: vector<2xi32>, %tile: tensor<4xi32>, %row: tensor<6xi32>) -> tensor<6xi32> {
  %zero = arith.constant 0 : index
  %new = vector.transfer_write %v, %tile[%zero] {in_bounds = [true]} : vector<2xi32>, tensor<4xi32>
  %out = tensor.insert_slice %new into %row[1] [4] [1] : tensor<4xi32> into tensor<6xi32>
  return %out : tensor<6xi32>
}

func.func @tgt(%arg0: vector<2xi32>, %arg1: tensor<4xi32>, %arg2: tensor<6xi32>) -> tensor<6xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %arg0, %arg1[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<4xi32>
  %inserted_slice = tensor.insert_slice %0 into %arg2[1] [4] [1] : tensor<4xi32> into tensor<6xi32>
  return %inserted_slice : tensor<6xi32>
}
