// The producer stays for the elements that the consumer does not read, and its copy in the consumer
// updates the others again.
// @tgt is mlir-opt 22 output: --pass-pipeline="builtin.module(func.func(affine-loop-fusion))"
// EXPECT: refuted

func.func @src(%m: memref<3xi32>, %out: memref<2xi32>) {
  affine.for %i = 0 to 3 {
    %x = affine.load %m[%i] : memref<3xi32>
    %twice = arith.addi %x, %x : i32
    affine.store %twice, %m[%i] : memref<3xi32>
  }
  affine.for %i = 0 to 2 {
    %x = affine.load %m[%i] : memref<3xi32>
    affine.store %x, %out[%i] : memref<2xi32>
  }
  return
}

func.func @tgt(%arg0: memref<3xi32>, %arg1: memref<2xi32>) {
  %alloc = memref.alloc() : memref<1xi32>
  affine.for %arg2 = 0 to 3 {
    %0 = affine.load %arg0[%arg2] : memref<3xi32>
    %1 = arith.addi %0, %0 : i32
    affine.store %1, %arg0[%arg2] : memref<3xi32>
  }
  affine.for %arg2 = 0 to 2 {
    %0 = affine.load %arg0[%arg2] : memref<3xi32>
    %1 = arith.addi %0, %0 : i32
    affine.store %1, %alloc[0] : memref<1xi32>
    %2 = affine.load %alloc[0] : memref<1xi32>
    affine.store %2, %arg1[%arg2] : memref<2xi32>
  }
  return
}
