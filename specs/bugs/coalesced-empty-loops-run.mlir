// The bounds are multiplied, so two loops that are empty because theirs are negative become one
// that runs.
// @tgt is mlir-opt 22 output: --pass-pipeline="builtin.module(func.func(affine-loop-coalescing))"
// EXPECT: refuted

func.func @src(%flag: memref<i32>, %rows: index, %columns: index, %x: i32) {
  affine.for %i = 0 to %rows {
    affine.for %j = 0 to %columns {
      affine.store %x, %flag[] : memref<i32>
    }
  }
  return
}

func.func @tgt(%arg0: memref<i32>, %arg1: index, %arg2: index, %arg3: i32) {
  %0 = affine.apply affine_map<()[s0] -> (s0)>()[%arg1]
  %1 = affine.apply affine_map<()[s0] -> (s0)>()[%arg2]
  %2 = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%0)[%1]
  affine.for %arg4 = 0 to %2 {
    %3 = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%arg4)[%1]
    %4 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%arg4)[%1]
    affine.store %arg3, %arg0[] : memref<i32>
  }
  return
}
