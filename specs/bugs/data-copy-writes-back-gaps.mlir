// The box around the written elements is copied out, though it was never copied in.
// @tgt is mlir-opt 22 output: --affine-data-copy-generate="generate-dma=false fast-mem-space=0"
// EXPECT: refuted

func.func @src(%m: memref<3xi32>, %x: i32) {
  affine.for %i = 0 to 2 {
    affine.store %x, %m[%i * 2] : memref<3xi32>
  }
  return
}

func.func @tgt(%arg0: memref<3xi32>, %arg1: i32) {
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %alloc = memref.alloc() : memref<3xi32>
  affine.for %arg2 = 0 to 2 {
    affine.store %arg1, %alloc[%arg2 * 2] : memref<3xi32>
  }
  affine.for %arg2 = 0 to 3 {
    %0 = affine.load %alloc[%arg2] : memref<3xi32>
    affine.store %0, %arg0[%arg2] : memref<3xi32>
  }
  memref.dealloc %alloc : memref<3xi32>
  return
}
