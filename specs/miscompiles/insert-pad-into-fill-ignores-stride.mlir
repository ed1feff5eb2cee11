// Folding a pad into an insert_slice over a fill adds the low padding to the offset without scaling
// it by the stride.
// @tgt is mlir-opt 22 output: --canonicalize
// No upstream report is known.
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%x: tensor<2xi32>) -> tensor<7xi32> {
  %bg = arith.constant 0 : i32
  %padded = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %bg : i32
  } : tensor<2xi32> to tensor<3xi32>
  %blank = tensor.empty() : tensor<7xi32>
  %canvas = linalg.fill ins(%bg : i32) outs(%blank : tensor<7xi32>) -> tensor<7xi32>
  %out = tensor.insert_slice %padded into %canvas[0] [3] [2] : tensor<3xi32> into tensor<7xi32>
  return %out : tensor<7xi32>
}

func.func @tgt(%arg0: tensor<2xi32>) -> tensor<7xi32> {
  %c0_i32 = arith.constant 0 : i32
  %0 = tensor.empty() : tensor<7xi32>
  %1 = linalg.fill ins(%c0_i32 : i32) outs(%0 : tensor<7xi32>) -> tensor<7xi32>
  %inserted_slice = tensor.insert_slice %arg0 into %1[1] [2] [2] : tensor<2xi32> into tensor<7xi32>
  return %inserted_slice : tensor<7xi32>
}
