// The loop is taken to carry the static shape of its initial value, though its body changes the
// shape.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%t: tensor<2xi32>, %trips: index, %length: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = tensor.cast %t : tensor<2xi32> to tensor<?xi32>
  %last = scf.for %i = %c0 to %trips step %c1 iter_args(%old = %first) -> tensor<?xi32> {
    %x = tensor.extract %old[%c0] : tensor<?xi32>
    %new = tensor.splat %x[%length] : tensor<?xi32>
    scf.yield %new : tensor<?xi32>
  }
  %n = tensor.dim %last, %c0 : tensor<?xi32>
  return %n : index
}

func.func @tgt(%arg0: tensor<2xi32>, %arg1: index, %arg2: index) -> index {
  %c2 = arith.constant 2 : index
  return %c2 : index
}
