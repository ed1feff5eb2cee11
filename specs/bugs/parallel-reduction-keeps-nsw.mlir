// The initial value is added last, with the `nsw` that held only for the loop's own order.
// @tgt is mlir-opt 22 output: --affine-parallelize=parallel-reductions
// EXPECT: refuted

func.func @src(%m: memref<2xi8>, %start: i8) -> i1 {
  %sum = affine.for %i = 0 to 2 iter_args(%acc = %start) -> i8 {
    %x = affine.load %m[%i] : memref<2xi8>
    %next = arith.addi %acc, %x overflow<nsw> : i8
    affine.yield %next : i8
  }
  %fell = arith.cmpi slt, %sum, %start : i8
  return %fell : i1
}

func.func @tgt(%arg0: memref<2xi8>, %arg1: i8) -> i1 {
  %0 = affine.parallel (%arg2) = (0) to (2) reduce ("addi") -> (i8) {
    %3 = affine.load %arg0[%arg2] : memref<2xi8>
    affine.yield %3 : i8
  }
  %1 = arith.addi %arg1, %0 overflow<nsw> : i8
  %2 = arith.cmpi slt, %1, %arg1 : i8
  return %2 : i1
}
