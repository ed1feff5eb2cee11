// The first trip becomes a loop of its own, which runs even if the loop was empty.
// @tgt is mlir-opt 22 output: --scf-for-loop-peeling=peel-front
// EXPECT: refuted

func.func @src(%flag: memref<i32>, %end: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %end step %c1 {
    memref.store %x, %flag[] : memref<i32>
  }
  return
}

func.func @tgt(%arg0: memref<i32>, %arg1: index, %arg2: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %arg3 = %c0 to %c1 step %c1 {
    memref.store %arg2, %arg0[] : memref<i32>
  }
  scf.for %arg3 = %c1 to %arg1 step %c1 {
    memref.store %arg2, %arg0[] : memref<i32>
  }
  return
}
