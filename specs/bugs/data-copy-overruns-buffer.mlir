// The loops copy 9 elements into and out of buffers of 4.
// @tgt is mlir-opt 22 output: --affine-data-copy-generate="generate-dma=false fast-mem-space=0 skip-non-unit-stride-loops"
// EXPECT: refuted

func.func @src(%m: memref<4xi32>) -> i32 {
  affine.for %i = 0 to 4 step 4 {
    affine.for %j = affine_map<(i) -> (i)>(%i) to affine_map<(i) -> (i + 2)>(%i) {
      %x = affine.load %m[%j * 2] : memref<4xi32>
      affine.store %x, %m[%j + 1] : memref<4xi32>
    }
  }
  %r = affine.load %m[2] : memref<4xi32>
  return %r : i32
}

func.func @tgt(%arg0: memref<4xi32>) -> i32 {
  %c2 = arith.constant 2 : index
  %c2_0 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c0_1 = arith.constant 0 : index
  %c4_2 = arith.constant 4 : index
  %c0_3 = arith.constant 0 : index
  %c0_4 = arith.constant 0 : index
  affine.for %arg1 = 0 to 4 step 4 {
    %alloc_5 = memref.alloc() : memref<4xi32>
    affine.for %arg2 = 0 to 9 {
      %3 = affine.load %arg0[%arg2] : memref<4xi32>
      affine.store %3, %alloc_5[%arg2] : memref<4xi32>
    }
    affine.for %arg2 = affine_map<(d0) -> (d0)>(%arg1) to affine_map<(d0) -> (d0 + 2)>(%arg1) {
      %3 = affine.apply affine_map<(d0) -> (d0 * 2)>(%arg2)
      %4 = affine.load %alloc_5[%arg2 * 2] : memref<4xi32>
      %5 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg2)
      affine.store %4, %alloc_5[%arg2 + 1] : memref<4xi32>
    }
    affine.for %arg2 = 0 to 9 {
      %3 = affine.load %alloc_5[%arg2] : memref<4xi32>
      affine.store %3, %arg0[%arg2] : memref<4xi32>
    }
    memref.dealloc %alloc_5 : memref<4xi32>
  }
  %alloc = memref.alloc() : memref<1xi32>
  %0 = affine.load %arg0[2] : memref<4xi32>
  affine.store %0, %alloc[0] : memref<1xi32>
  %1 = affine.apply affine_map<() -> (2)>()
  %2 = affine.load %alloc[0] : memref<1xi32>
  memref.dealloc %alloc : memref<1xi32>
  return %2 : i32
}
