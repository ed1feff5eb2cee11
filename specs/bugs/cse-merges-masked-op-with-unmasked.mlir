// The op inside a `vector.mask` is replaced by an equal one outside, and the mask is lost.
// @tgt is mlir-opt 22 output: --cse
// EXPECT: refuted

func.func @src(%v: vector<2xi32>, %mask: vector<2xi1>) -> (i32, i32) {
  %all = vector.reduction <add>, %v : vector<2xi32> into i32
  %some = vector.mask %mask { vector.reduction <add>, %v : vector<2xi32> into i32 } : vector<2xi1> -> i32
  return %all, %some : i32, i32
}

func.func @tgt(%arg0: vector<2xi32>, %arg1: vector<2xi1>) -> (i32, i32) {
  %0 = vector.reduction <add>, %arg0 : vector<2xi32> into i32
  %1 = vector.mask %arg1 { vector.yield %0 : i32 } : vector<2xi1> -> i32
  return %0, %1 : i32, i32
}
