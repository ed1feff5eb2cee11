// A per-iteration allocation is hoisted out of affine.parallel, so all iterations race on one cell.
// @tgt is mlir-opt 22 output: --buffer-loop-hoisting
// Report: https://github.com/llvm/llvm-project/issues/225149
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%src: memref<2xi32>, %dst: memref<2xi32>) {
  affine.parallel (%lane) = (0) to (2) {
    %stage = memref.alloc() : memref<i32>
    %v = memref.load %src[%lane] : memref<2xi32>
    memref.store %v, %stage[] : memref<i32>
    %w = memref.load %stage[] : memref<i32>
    memref.store %w, %dst[%lane] : memref<2xi32>
  }
  return
}

func.func @tgt(%arg0: memref<2xi32>, %arg1: memref<2xi32>) {
  %alloc = memref.alloc() : memref<i32>
  affine.parallel (%arg2) = (0) to (2) {
    %0 = memref.load %arg0[%arg2] : memref<2xi32>
    memref.store %0, %alloc[] : memref<i32>
    %1 = memref.load %alloc[] : memref<i32>
    memref.store %1, %arg1[%arg2] : memref<2xi32>
  }
  return
}
