// The first write is removed as overwritten, though the second is inside a `vector.mask`.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%t: tensor<2xi32>, %v: vector<2xi32>, %w: vector<2xi32>, %mask: vector<2xi1>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %first = vector.transfer_write %v, %t[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  %r = vector.mask %mask {
    vector.transfer_write %w, %first[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  } : vector<2xi1> -> tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @tgt(%arg0: tensor<2xi32>, %arg1: vector<2xi32>, %arg2: vector<2xi32>, %arg3: vector<2xi1>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.mask %arg3 { vector.transfer_write %arg2, %arg0[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32> } : vector<2xi1> -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
