// Stretching the inner axis becomes repeating along a new outer axis.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%column: vector<3x1xi32>) -> vector<2x3x1xi32> {
  %wide = vector.broadcast %column : vector<3x1xi32> to vector<3x2xi32>
  %out = vector.shape_cast %wide : vector<3x2xi32> to vector<2x3x1xi32>
  return %out : vector<2x3x1xi32>
}

func.func @tgt(%arg0: vector<3x1xi32>) -> vector<2x3x1xi32> {
  %0 = vector.broadcast %arg0 : vector<3x1xi32> to vector<2x3x1xi32>
  return %0 : vector<2x3x1xi32>
}
