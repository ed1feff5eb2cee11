// The guard multiplies the inner index by the step again and skips valid iterations.
// @tgt is mlir-opt 22 output: --scf-parallel-loop-tiling="parallel-loop-tile-sizes=3 no-min-max-bounds=true"
// EXPECT: refuted

func.func @src(%cells: memref<14xi32>, %mark: i32) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c14 = arith.constant 14 : index
  scf.parallel (%at) = (%c0) to (%c14) step (%c3) {
    memref.store %mark, %cells[%at] : memref<14xi32>
  }
  return
}

func.func @tgt(%arg0: memref<14xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c14 = arith.constant 14 : index
  %c0_0 = arith.constant 0 : index
  %c3_1 = arith.constant 3 : index
  %0 = arith.muli %c3, %c3_1 : index
  scf.parallel (%arg2) = (%c0) to (%c14) step (%0) {
    scf.parallel (%arg3) = (%c0_0) to (%0) step (%c3) {
      %1 = arith.addi %arg3, %arg2 : index
      %true = arith.constant true
      %2 = arith.muli %arg3, %c3 : index
      %3 = arith.addi %2, %arg2 : index
      %4 = arith.cmpi ult, %3, %c14 : index
      %5 = arith.andi %true, %4 : i1
      scf.if %5 {
        memref.store %arg1, %arg0[%1] : memref<14xi32>
      }
      scf.reduce
    }
    scf.reduce
  }
  return
}
