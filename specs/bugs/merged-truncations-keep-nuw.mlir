// `nuw` speaks only of the bits that the second truncation drops. After the merge it covers those
// of the first too.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%x: i32) -> i1 {
  %c1 = arith.constant 1 : i8
  %half = arith.trunci %x : i32 to i16
  %byte = arith.trunci %half overflow<nuw> : i16 to i8
  %r = arith.cmpi eq, %byte, %c1 : i8
  return %r : i1
}

func.func @tgt(%arg0: i32) -> i1 {
  %c1_i8 = arith.constant 1 : i8
  %0 = arith.trunci %arg0 overflow<nuw> : i32 to i8
  %1 = arith.cmpi eq, %0, %c1_i8 : i8
  return %1 : i1
}
