// A fast buffer that nothing wrote is copied over the result.
// @tgt is mlir-opt 22 output: --affine-data-copy-generate="generate-dma=false fast-mem-space=0"
// EXPECT: refuted

func.func @src(%cells: memref<6xi32>, %mark: i32, %slot: index) {
  affine.for %i = 0 to 6 {
    affine.store %mark, %cells[%i] : memref<6xi32>
    memref.store %mark, %cells[%slot] : memref<6xi32>
  }
  return
}

func.func @tgt(%arg0: memref<6xi32>, %arg1: i32, %arg2: index) {
  %c6 = arith.constant 6 : index
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %alloc = memref.alloc() : memref<6xi32>
  affine.for %arg3 = 0 to 6 {
    affine.store %arg1, %arg0[%arg3] : memref<6xi32>
    memref.store %arg1, %arg0[%arg2] : memref<6xi32>
  }
  affine.for %arg3 = 0 to 6 {
    %0 = affine.load %alloc[%arg3] : memref<6xi32>
    affine.store %0, %arg0[%arg3] : memref<6xi32>
  }
  memref.dealloc %alloc : memref<6xi32>
  return
}
