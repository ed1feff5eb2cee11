// The search halves the width, and so misses bits unless the width is a power of two.
// @tgt is mlir-opt 22 output: --math-expand-ops
// EXPECT: refuted

func.func @src(%x: i3) -> i3 {
  %r = math.ctlz %x : i3
  return %r : i3
}

func.func @tgt(%arg0: i3) -> i3 {
  %c1_i3 = arith.constant 1 : i3
  %c0_i3 = arith.constant 0 : i3
  %c3_i3 = arith.constant 3 : i3
  %0 = arith.cmpi ule, %arg0, %c3_i3 : i3
  %1 = arith.select %0, %c1_i3, %c0_i3 : i3
  %2 = arith.cmpi eq, %arg0, %c0_i3 : i3
  %3 = arith.select %2, %c3_i3, %1 : i3
  return %3 : i3
}
