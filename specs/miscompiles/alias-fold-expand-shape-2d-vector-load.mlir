// An expand_shape is folded into a 2-D vector.load by rewriting only the start index, so the outer
// vector dimension walks over rows of the source instead of over the split dimension.
// @tgt is mlir-opt 22 output: --fold-memref-alias-ops
// Report: https://github.com/llvm/llvm-project/pull/177016
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%grid: memref<3x4xi32>) -> vector<2x2xi32> {
  %c0 = arith.constant 0 : index
  %blocks = memref.expand_shape %grid [[0], [1, 2]] output_shape [3, 2, 2] : memref<3x4xi32> into memref<3x2x2xi32>
  %block = vector.load %blocks[%c0, %c0, %c0] : memref<3x2x2xi32>, vector<2x2xi32>
  return %block : vector<2x2xi32>
}

func.func @tgt(%arg0: memref<3x4xi32>) -> vector<2x2xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.load %arg0[%c0, %c0] : memref<3x4xi32>, vector<2x2xi32>
  return %0 : vector<2x2xi32>
}
