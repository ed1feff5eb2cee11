// The fill moves after the copy and overwrites it.
// @tgt is mlir-opt 22 output: --affine-loop-fusion
// EXPECT: refuted

func.func @src(%core: memref<3xi32>, %edge: i32) -> i32 {
  %line = memref.alloc() : memref<7xi32>
  %dst = memref.alloc() : memref<7xi32>
  affine.for %i = 0 to 7 {
    affine.store %edge, %line[%i] : memref<7xi32>
  }
  %inside = memref.subview %line[2] [3] [1] : memref<7xi32> to memref<3xi32, strided<[1], offset: 2>>
  memref.copy %core, %inside : memref<3xi32> to memref<3xi32, strided<[1], offset: 2>>
  affine.for %i = 0 to 7 {
    %v = affine.load %line[%i] : memref<7xi32>
    %w = arith.muli %v, %v : i32
    affine.store %w, %dst[%i] : memref<7xi32>
  }
  %out = affine.load %dst[3] : memref<7xi32>
  return %out : i32
}

func.func @tgt(%arg0: memref<3xi32>, %arg1: i32) -> i32 {
  %alloc = memref.alloc() : memref<7xi32>
  %alloc_0 = memref.alloc() : memref<7xi32>
  %subview = memref.subview %alloc[2] [3] [1] : memref<7xi32> to memref<3xi32, strided<[1], offset: 2>>
  memref.copy %arg0, %subview : memref<3xi32> to memref<3xi32, strided<[1], offset: 2>>
  affine.for %arg2 = 0 to 7 {
    affine.store %arg1, %alloc[%arg2] : memref<7xi32>
    %1 = affine.load %alloc[%arg2] : memref<7xi32>
    %2 = arith.muli %1, %1 : i32
    affine.store %2, %alloc_0[%arg2] : memref<7xi32>
  }
  %0 = affine.load %alloc_0[3] : memref<7xi32>
  return %0 : i32
}
