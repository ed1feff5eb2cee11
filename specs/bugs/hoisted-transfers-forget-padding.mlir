// The vector is carried from trip to trip, so a masked lane keeps what was computed instead of
// being padded again.
// @tgt is mlir-opt 22 output: --loop-invariant-subset-hoisting
// EXPECT: refuted

func.func @src(%t: tensor<1xi32>, %padding: i32, %mask: vector<1xi1>) -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%old = %t) -> tensor<1xi32> {
    %v = vector.transfer_read %old[%c0], %padding, %mask : tensor<1xi32>, vector<1xi32>
    %twice = arith.addi %v, %v : vector<1xi32>
    %new = vector.transfer_write %twice, %old[%c0] : vector<1xi32>, tensor<1xi32>
    scf.yield %new : tensor<1xi32>
  }
  return %r : tensor<1xi32>
}

func.func @tgt(%arg0: tensor<1xi32>, %arg1: i32, %arg2: vector<1xi1>) -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_read %arg0[%c0], %arg1, %arg2 : tensor<1xi32>, vector<1xi32>
  %1:2 = scf.for %arg3 = %c0 to %c2 step %c1 iter_args(%arg4 = %arg0, %arg5 = %0) -> (tensor<1xi32>, vector<1xi32>) {
    %3 = arith.addi %arg5, %arg5 : vector<1xi32>
    scf.yield %arg4, %3 : tensor<1xi32>, vector<1xi32>
  }
  %2 = vector.transfer_write %1#1, %1#0[%c0] : vector<1xi32>, tensor<1xi32>
  return %2 : tensor<1xi32>
}
