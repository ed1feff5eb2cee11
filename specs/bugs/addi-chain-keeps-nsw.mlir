// The merged constant wraps to -66 but nsw stays, so the sum is poison where the source is defined.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%x: i8) -> i1 {
  %c100 = arith.constant 100 : i8
  %c90 = arith.constant 90 : i8
  %first = arith.addi %x, %c100 overflow<nsw> : i8
  %second = arith.addi %first, %c90 overflow<nsw> : i8
  %grew = arith.cmpi sgt, %second, %x : i8
  return %grew : i1
}

func.func @tgt(%arg0: i8) -> i1 {
  %c-66_i8 = arith.constant -66 : i8
  %0 = arith.addi %arg0, %c-66_i8 overflow<nsw> : i8
  %1 = arith.cmpi sgt, %0, %arg0 : i8
  return %1 : i1
}
