// A clamp from -inf to inf is removed, though with `IGNORE` it turns a NaN into its lower bound.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%x: tensor<1xf32>) -> tensor<1xf32> {
  %r = tosa.clamp %x {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32, nan_mode = IGNORE}
    : (tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

func.func @tgt(%arg0: tensor<1xf32>) -> tensor<1xf32> {
  return %arg0 : tensor<1xf32>
}
