// The dependence analysis bounds an access in an else branch by the condition itself, so a store is
// forwarded past one that overwrites it.
// @tgt is mlir-opt 22 output: --pass-pipeline="builtin.module(func.func(affine-scalrep))"
// EXPECT: refuted

func.func @src(%m: memref<2xi32>, %out: memref<2xi32>, %x: i32, %y: i32) {
  affine.for %i = 0 to 2 {
    affine.store %x, %m[%i] : memref<2xi32>
    affine.if affine_set<(i) : (i == 0)>(%i) {
    } else {
      affine.store %y, %m[1] : memref<2xi32>
    }
    %v = affine.load %m[%i] : memref<2xi32>
    affine.store %v, %out[%i] : memref<2xi32>
  }
  return
}

func.func @tgt(%arg0: memref<2xi32>, %arg1: memref<2xi32>, %arg2: i32, %arg3: i32) {
  affine.for %arg4 = 0 to 2 {
    affine.store %arg2, %arg0[%arg4] : memref<2xi32>
    affine.if affine_set<(d0) : (d0 == 0)>(%arg4) {
    } else {
      affine.store %arg3, %arg0[1] : memref<2xi32>
    }
    affine.store %arg2, %arg1[%arg4] : memref<2xi32>
  }
  return
}
