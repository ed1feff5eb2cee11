// The folder negates the dividend, which wraps.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src() -> index {
  %lowest = index.constant -9223372036854775808
  %four = index.constant 4
  %q = index.ceildivs %lowest, %four
  return %q : index
}

func.func @tgt() -> index {
  %idx2305843009213693952 = index.constant 2305843009213693952
  return %idx2305843009213693952 : index
}
