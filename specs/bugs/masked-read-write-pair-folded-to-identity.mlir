// The pair is taken for an identity though masked lanes read the padding.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%row: tensor<5xi32>, %keep: vector<5xi1>) -> tensor<5xi32> {
  %c0 = arith.constant 0 : index
  %blank = arith.constant 0 : i32
  %kept = vector.transfer_read %row[%c0], %blank, %keep {in_bounds = [true]} : tensor<5xi32>, vector<5xi32>
  %out = vector.transfer_write %kept, %row[%c0] {in_bounds = [true]} : vector<5xi32>, tensor<5xi32>
  return %out : tensor<5xi32>
}

func.func @tgt(%arg0: tensor<5xi32>, %arg1: vector<5xi1>) -> tensor<5xi32> {
  return %arg0 : tensor<5xi32>
}
