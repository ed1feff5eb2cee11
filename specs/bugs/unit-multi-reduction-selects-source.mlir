// Where the mask is false the result must be the accumulator's lane, and it is the source's.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%v: vector<2x1xi32>, %acc: vector<2xi32>, %mask: vector<2x1xi1>) -> vector<2xi32> {
  %r = vector.mask %mask {
    vector.multi_reduction <add>, %v, %acc [1] : vector<2x1xi32> to vector<2xi32>
  } : vector<2x1xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}

func.func @tgt(%arg0: vector<2x1xi32>, %arg1: vector<2xi32>, %arg2: vector<2x1xi1>) -> vector<2xi32> {
  %0 = vector.shape_cast %arg2 : vector<2x1xi1> to vector<2xi1>
  %1 = vector.shape_cast %arg0 : vector<2x1xi32> to vector<2xi32>
  %2 = arith.addi %arg1, %1 : vector<2xi32>
  %3 = arith.select %0, %2, %1 : vector<2xi1>, vector<2xi32>
  return %3 : vector<2xi32>
}
