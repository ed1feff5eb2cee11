// The allocation is hoisted out of the loop while its dealloc stays inside, so the second iteration
// uses and frees freed memory.
// @tgt is mlir-opt 22 output: --buffer-loop-hoisting
// No upstream report is known.
// The verdict is model-labelled.
// EXPECT: refuted

func.func @src(%a: i64) -> i64 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %total = scf.for %n = %zero to %two step %one iter_args(%acc = %a) -> i64 {
    %tmp = memref.alloc() : memref<1xi64>
    memref.store %acc, %tmp[%zero] : memref<1xi64>
    %v = memref.load %tmp[%zero] : memref<1xi64>
    memref.dealloc %tmp : memref<1xi64>
    %sum = arith.addi %v, %a : i64
    scf.yield %sum : i64
  }
  return %total : i64
}

func.func @tgt(%arg0: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %alloc = memref.alloc() : memref<1xi64>
  %0 = scf.for %arg1 = %c0 to %c2 step %c1 iter_args(%arg2 = %arg0) -> (i64) {
    memref.store %arg2, %alloc[%c0] : memref<1xi64>
    %1 = memref.load %alloc[%c0] : memref<1xi64>
    memref.dealloc %alloc : memref<1xi64>
    %2 = arith.addi %1, %arg0 : i64
    scf.yield %2 : i64
  }
  return %0 : i64
}
