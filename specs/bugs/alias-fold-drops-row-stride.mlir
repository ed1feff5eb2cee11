// Only the start of a 2-D `vector.load` is moved to the source, so it reads adjacent rows and not
// every other.
// @tgt is mlir-opt 22 output: --fold-memref-alias-ops
// EXPECT: refuted

func.func @src(%m: memref<4x1xi32>) -> vector<2x1xi32> {
  %c0 = arith.constant 0 : index
  %even = memref.subview %m[0, 0] [2, 1] [2, 1] : memref<4x1xi32> to memref<2x1xi32, strided<[2, 1]>>
  %r = vector.load %even[%c0, %c0] : memref<2x1xi32, strided<[2, 1]>>, vector<2x1xi32>
  return %r : vector<2x1xi32>
}

func.func @tgt(%arg0: memref<4x1xi32>) -> vector<2x1xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.load %arg0[%c0, %c0] : memref<4x1xi32>, vector<2x1xi32>
  return %0 : vector<2x1xi32>
}
