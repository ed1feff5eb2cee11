// The producer's loop is cut to the iterations whose stores are read, though it also makes a call.
// @tgt is mlir-opt 22 output: --affine-loop-fusion
// EXPECT: refuted

func.func private @tick(%arg0: memref<i32>) {
  %c1_i32 = arith.constant 1 : i32
  %0 = memref.load %arg0[] : memref<i32>
  %1 = arith.addi %0, %c1_i32 : i32
  memref.store %1, %arg0[] : memref<i32>
  return
}

func.func @src(%count: memref<i32>, %out: memref<2xi64>, %x: i64) {
  %m = memref.alloc() : memref<4xi64>
  affine.for %i = 0 to 4 {
    func.call @tick(%count) : (memref<i32>) -> ()
    affine.store %x, %m[%i] : memref<4xi64>
  }
  affine.for %i = 0 to 2 {
    %v = affine.load %m[%i] : memref<4xi64>
    affine.store %v, %out[%i] : memref<2xi64>
  }
  return
}

func.func @tgt(%arg0: memref<i32>, %arg1: memref<2xi64>, %arg2: i64) {
  %alloc = memref.alloc() : memref<1xi64>
  affine.for %arg3 = 0 to 2 {
    func.call @tick(%arg0) : (memref<i32>) -> ()
    affine.store %arg2, %alloc[0] : memref<1xi64>
    %0 = affine.load %alloc[0] : memref<1xi64>
    affine.store %0, %arg1[%arg3] : memref<2xi64>
  }
  return
}
