// The jammed second row reads a cell before the first row writes it.
// @tgt is mlir-opt 22 output: --pass-pipeline="builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))"
// EXPECT: refuted

func.func @src(%grid: memref<3x3xi32>) {
  affine.for %r = 0 to 2 {
    affine.for %c = 1 to 3 {
      %v = affine.load %grid[%r, %c] : memref<3x3xi32>
      affine.store %v, %grid[%r + 1, %c - 1] : memref<3x3xi32>
    }
  }
  return
}

func.func @tgt(%arg0: memref<3x3xi32>) {
  %c0 = arith.constant 0 : index
  affine.for %arg1 = 1 to 3 {
    %0 = affine.load %arg0[%c0, %arg1] : memref<3x3xi32>
    affine.store %0, %arg0[%c0 + 1, %arg1 - 1] : memref<3x3xi32>
    %1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%c0)
    %2 = affine.load %arg0[%1, %arg1] : memref<3x3xi32>
    affine.store %2, %arg0[%1 + 1, %arg1 - 1] : memref<3x3xi32>
  }
  return
}
