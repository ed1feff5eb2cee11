// With no accumulator, the reduction of one lane becomes that lane even if it is masked off.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%v: vector<1xi32>, %mask: vector<1xi1>) -> i32 {
  %r = vector.mask %mask { vector.reduction <add>, %v : vector<1xi32> into i32 } : vector<1xi1> -> i32
  return %r : i32
}

func.func @tgt(%arg0: vector<1xi32>, %arg1: vector<1xi1>) -> i32 {
  %0 = vector.extract %arg0[0] : i32 from vector<1xi32>
  return %0 : i32
}
