// The guard of the last tile compares without sign, and so skips every negative index.
// @tgt is mlir-opt 22 output: --scf-parallel-loop-tiling="parallel-loop-tile-sizes=2 no-min-max-bounds"
// EXPECT: refuted

func.func @src(%flag: memref<i32>, %x: i32) {
  %first = arith.constant -1 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%first) to (%c0) step (%c1) {
    memref.store %x, %flag[] : memref<i32>
  }
  return
}

func.func @tgt(%arg0: memref<i32>, %arg1: i32) {
  %c-1 = arith.constant -1 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = arith.muli %c1, %c2 : index
  scf.parallel (%arg2) = (%c-1) to (%c0) step (%0) {
    scf.parallel (%arg3) = (%c0_0) to (%0) step (%c1) {
      %1 = arith.addi %arg3, %arg2 : index
      %true = arith.constant true
      %2 = arith.muli %arg3, %c1 : index
      %3 = arith.addi %2, %arg2 : index
      %4 = arith.cmpi ult, %3, %c0 : index
      %5 = arith.andi %true, %4 : i1
      scf.if %5 {
        memref.store %arg1, %arg0[] : memref<i32>
      }
      scf.reduce
    }
    scf.reduce
  }
  return
}
