// The nest is tiled though it carries a (1, -1) dependence, which the `mod` by a symbol hides.
// @tgt is mlir-opt 22 output: --affine-loop-tile=tile-size=2
// EXPECT: refuted

func.func @src(%grid: memref<3x4xi32>, %k: index) {
  affine.for %r = 0 to 2 {
    affine.for %c = 1 to 4 {
      %v = affine.load %grid[%r, %c mod symbol(%k)] : memref<3x4xi32>
      affine.store %v, %grid[%r + 1, %c - 1] : memref<3x4xi32>
    }
  }
  return
}

func.func @tgt(%arg0: memref<3x4xi32>, %arg1: index) {
  affine.for %arg2 = 0 to 2 step 2 {
    affine.for %arg3 = 1 to 4 step 2 {
      affine.for %arg4 = affine_map<(d0) -> (d0)>(%arg2) to affine_map<(d0) -> (d0 + 2)>(%arg2) {
        affine.for %arg5 = affine_map<(d0) -> (d0)>(%arg3) to min affine_map<(d0) -> (d0 + 2, 4)>(%arg3) {
          %0 = affine.load %arg0[%arg4, %arg5 mod symbol(%arg1)] : memref<3x4xi32>
          affine.store %0, %arg0[%arg4 + 1, %arg5 - 1] : memref<3x4xi32>
        }
      }
    }
  }
  return
}
