// The carried value is replaced by its initial value.
// @tgt is mlir-opt 22 output: --pass-pipeline="builtin.module(func.func(affine-loop-coalescing))"
// EXPECT: refuted

func.func @src(%table: memref<2x2xi32>, %start: i32, %rise: i32) {
  affine.for %r = 0 to 2 {
    %last = affine.for %c = 0 to 2 iter_args(%level = %start) -> i32 {
      affine.store %level, %table[%r, %c] : memref<2x2xi32>
      %next = arith.addi %level, %rise : i32
      affine.yield %next : i32
    }
  }
  return
}

func.func @tgt(%arg0: memref<2x2xi32>, %arg1: i32, %arg2: i32) {
  %0 = affine.apply affine_map<() -> (2)>()
  %1 = affine.apply affine_map<() -> (2)>()
  %2 = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%0)[%1]
  affine.for %arg3 = 0 to %2 {
    %3 = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%arg3)[%1]
    %4 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%arg3)[%1]
    affine.store %arg1, %arg0[%4, %3] : memref<2x2xi32>
    %5 = arith.addi %arg1, %arg2 : i32
  }
  return
}
