// Each jammed copy of the sum starts from its initial value, which is thus added twice.
// @tgt is mlir-opt 22 output: --pass-pipeline="builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))"
// EXPECT: refuted

func.func @src(%m: memref<2xi32>, %start: i32) -> i32 {
  %sum = affine.for %i = 0 to 2 iter_args(%acc = %start) -> i32 {
    %x = affine.load %m[%i] : memref<2xi32>
    %next = arith.addi %acc, %x : i32
    affine.yield %next : i32
  }
  return %sum : i32
}

func.func @tgt(%arg0: memref<2xi32>, %arg1: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %0 = affine.load %arg0[%c0] : memref<2xi32>
  %1 = arith.addi %arg1, %0 : i32
  %2 = affine.apply affine_map<(d0) -> (d0 + 1)>(%c0)
  %3 = affine.load %arg0[%2] : memref<2xi32>
  %4 = arith.addi %arg1, %3 : i32
  %5 = arith.addi %1, %4 : i32
  return %5 : i32
}
