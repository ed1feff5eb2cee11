// Folding a constant offset casts the 1x? source to ?x1, which fails unless its extent is 1.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%part: tensor<1x?xi64>, %t: tensor<2x2x2xi64>, %n: index) -> tensor<2x2x2xi64> {
  %c0 = arith.constant 0 : index
  %r = tensor.insert_slice %part into %t[%c0, 0, 0] [1, %n, 1] [1, 1, 1] : tensor<1x?xi64> into tensor<2x2x2xi64>
  return %r : tensor<2x2x2xi64>
}

func.func @tgt(%arg0: tensor<1x?xi64>, %arg1: tensor<2x2x2xi64>, %arg2: index) -> tensor<2x2x2xi64> {
  %cast = tensor.cast %arg0 : tensor<1x?xi64> to tensor<?x1xi64>
  %inserted_slice = tensor.insert_slice %cast into %arg1[0, 0, 0] [1, %arg2, 1] [1, 1, 1] : tensor<?x1xi64> into tensor<2x2x2xi64>
  return %inserted_slice : tensor<2x2x2xi64>
}
