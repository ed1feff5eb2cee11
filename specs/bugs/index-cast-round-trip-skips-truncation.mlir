// The pair of casts is removed though the middle type drops bits.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%pos: index) -> index {
  %short = arith.index_cast %pos : index to i16
  %back = arith.index_cast %short : i16 to index
  return %back : index
}

func.func @tgt(%arg0: index) -> index {
  return %arg0 : index
}
