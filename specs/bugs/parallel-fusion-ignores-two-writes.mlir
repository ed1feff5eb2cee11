// Only reads in the second loop are checked against the writes of the first, so two writes to one
// element race.
// @tgt is mlir-opt 22 output: --scf-parallel-loop-fusion
// EXPECT: refuted

func.func @src(%m: memref<3xi32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    memref.store %x, %m[%i] : memref<3xi32>
  }
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %next = arith.addi %i, %c1 : index
    memref.store %y, %m[%next] : memref<3xi32>
  }
  return
}

func.func @tgt(%arg0: memref<3xi32>, %arg1: i32, %arg2: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%arg3) = (%c0) to (%c2) step (%c1) {
    memref.store %arg1, %arg0[%arg3] : memref<3xi32>
    %0 = arith.addi %arg3, %c1 : index
    memref.store %arg2, %arg0[%0] : memref<3xi32>
    scf.reduce
  }
  return
}
