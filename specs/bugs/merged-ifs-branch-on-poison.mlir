// The inner condition is poison just where the outer one guards against it. Their `andi` is poison,
// and is branched on.
// @tgt is mlir-opt 22 output: --canonicalize
// EXPECT: refuted

func.func @src(%flag: memref<i32>, %x: i32, %by: i32) {
  %c0 = arith.constant 0 : i32
  %c32 = arith.constant 32 : i32
  %fits = arith.cmpi ult, %by, %c32 : i32
  %shifted = arith.shrui %x, %by : i32
  %any = arith.cmpi ne, %shifted, %c0 : i32
  scf.if %fits {
    scf.if %any {
      memref.store %x, %flag[] : memref<i32>
    }
  }
  return
}

func.func @tgt(%arg0: memref<i32>, %arg1: i32, %arg2: i32) {
  %c0_i32 = arith.constant 0 : i32
  %c32_i32 = arith.constant 32 : i32
  %0 = arith.cmpi ult, %arg2, %c32_i32 : i32
  %1 = arith.shrui %arg1, %arg2 : i32
  %2 = arith.cmpi ne, %1, %c0_i32 : i32
  %3 = arith.andi %0, %2 : i1
  scf.if %3 {
    memref.store %arg1, %arg0[] : memref<i32>
  }
  return
}
