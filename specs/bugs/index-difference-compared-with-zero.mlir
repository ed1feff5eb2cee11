// `x - y` against 0 becomes `x` against `y` for every predicate, though the difference wraps.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%x: index, %y: index) -> i1 {
  %zero = index.constant 0
  %difference = index.sub %x, %y
  %r = index.cmp ugt(%difference, %zero)
  return %r : i1
}

func.func @tgt(%arg0: index, %arg1: index) -> i1 {
  %0 = index.cmp ugt(%arg0, %arg1)
  return %0 : i1
}
