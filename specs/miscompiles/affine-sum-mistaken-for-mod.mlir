// The rule that turns n - (n floordiv t) * t into n mod t does not check that the -1 is a factor,
// so it also fires on n + ((n floordiv t) * t - 1).
// @tgt is mlir-opt 22 output: --canonicalize
// Report: https://github.com/llvm/llvm-project/pull/181613
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%size: index, %tile: index) -> index {
  %last = affine.apply affine_map<()[n, t] -> ((n floordiv t) * t - 1)>()[%size, %tile]
  %end = affine.apply affine_map<()[n, l] -> (n + l)>()[%size, %last]
  return %end : index
}

#tgt_map = affine_map<()[s0, s1] -> (s0 mod s1)>
func.func @tgt(%arg0: index, %arg1: index) -> index {
  %0 = affine.apply #tgt_map()[%arg0, %arg1]
  return %0 : index
}
