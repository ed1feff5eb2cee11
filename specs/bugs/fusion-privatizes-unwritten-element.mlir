// Every load of the consumer goes to a private buffer, which holds only what the producer's slice
// wrote.
// @tgt is mlir-opt 22 output: --pass-pipeline="builtin.module(func.func(affine-loop-fusion))"
// EXPECT: refuted

func.func @src(%m: memref<4xi32>, %out: memref<2xi32>, %x: i32) {
  affine.for %i = 0 to 3 {
    affine.store %x, %m[%i] : memref<4xi32>
  }
  affine.for %i = 0 to 2 {
    %written = affine.load %m[%i] : memref<4xi32>
    %other = affine.load %m[3] : memref<4xi32>
    %sum = arith.addi %written, %other : i32
    affine.store %sum, %out[%i] : memref<2xi32>
  }
  return
}

func.func @tgt(%arg0: memref<4xi32>, %arg1: memref<2xi32>, %arg2: i32) {
  %alloc = memref.alloc() : memref<1xi32>
  affine.for %arg3 = 0 to 3 {
    affine.store %arg2, %arg0[%arg3] : memref<4xi32>
  }
  affine.for %arg3 = 0 to 2 {
    affine.store %arg2, %alloc[0] : memref<1xi32>
    %0 = affine.load %alloc[0] : memref<1xi32>
    %1 = affine.apply affine_map<() -> (3)>()
    %2 = affine.load %alloc[-%arg3 + 3] : memref<1xi32>
    %3 = arith.addi %0, %2 : i32
    affine.store %3, %arg1[%arg3] : memref<2xi32>
  }
  return
}
