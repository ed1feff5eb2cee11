// The check rejects a negative range of distances but not a single one, so a load passes the store
// that it reads.
// @tgt is mlir-opt 22 output: --pass-pipeline="builtin.module(func.func(affine-loop-tile{tile-sizes=2,1}))"
// EXPECT: refuted

func.func @src(%m: memref<3x3xi32>) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 2 {
      %x = affine.load %m[%i, %j + 1] : memref<3x3xi32>
      affine.store %x, %m[%i + 1, %j] : memref<3x3xi32>
    }
  }
  return
}

func.func @tgt(%arg0: memref<3x3xi32>) {
  affine.for %arg1 = 0 to 2 step 2 {
    affine.for %arg2 = 0 to 2 {
      affine.for %arg3 = affine_map<(d0) -> (d0)>(%arg1) to affine_map<(d0) -> (d0 + 2)>(%arg1) {
        affine.for %arg4 = affine_map<(d0) -> (d0)>(%arg2) to affine_map<(d0) -> (d0 + 1)>(%arg2) {
          %0 = affine.load %arg0[%arg3, %arg4 + 1] : memref<3x3xi32>
          affine.store %0, %arg0[%arg3 + 1, %arg4] : memref<3x3xi32>
        }
      }
    }
  }
  return
}
