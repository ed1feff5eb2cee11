// A loop-invariant from_elements is hoisted out of the loop while the insert into it still happens
// in place, so writes survive into the next iteration.
// @tgt is mlir-opt 22 output: --sparsification-and-bufferization
// Report: https://github.com/llvm/llvm-project/issues/218091
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%seed: i32, %at: index) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %last = scf.for %n = %zero to %two step %one iter_args(%carry = %seed) -> i32 {
    %fresh = tensor.from_elements %seed, %seed : tensor<2xi32>
    %next = arith.addi %carry, %seed : i32
    %marked = tensor.insert %next into %fresh[%n] : tensor<2xi32>
    %e = tensor.extract %marked[%at] : tensor<2xi32>
    scf.yield %e : i32
  }
  return %last : i32
}

func.func @tgt(%arg0: i32, %arg1: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %alloc = memref.alloc() {alignment = 64 : i64} : memref<2xi32>
  %c0_0 = arith.constant 0 : index
  %c1_1 = arith.constant 1 : index
  memref.store %arg0, %alloc[%c0_0] : memref<2xi32>
  memref.store %arg0, %alloc[%c1_1] : memref<2xi32>
  %0 = scf.for %arg2 = %c0 to %c2 step %c1 iter_args(%arg3 = %arg0) -> (i32) {
    %1 = arith.addi %arg3, %arg0 : i32
    memref.store %1, %alloc[%arg2] : memref<2xi32>
    %2 = memref.load %alloc[%arg1] : memref<2xi32>
    scf.yield %2 : i32
  }
  return %0 : i32
}
