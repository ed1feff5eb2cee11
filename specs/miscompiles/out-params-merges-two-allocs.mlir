// Two allocations returned on different paths are both replaced by the one out parameter, so they
// alias.
// @tgt is mlir-opt 22 output: --buffer-results-to-out-params=hoist-static-allocs
// No upstream report is known.
// The verdict is model-labelled.
// EXPECT: refuted

func.func private @choose(%c: i1, %a: i32, %b: i32) -> memref<1xi32> {
  %zero = arith.constant 0 : index
  %left = memref.alloc() : memref<1xi32>
  %right = memref.alloc() : memref<1xi32>
  memref.store %a, %left[%zero] : memref<1xi32>
  memref.store %b, %right[%zero] : memref<1xi32>
  cf.cond_br %c, ^first, ^second
^first:
  return %left : memref<1xi32>
^second:
  return %right : memref<1xi32>
}
func.func @src(%c: i1, %a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : index
  %buf = func.call @choose(%c, %a, %b) : (i1, i32, i32) -> memref<1xi32>
  %v = memref.load %buf[%zero] : memref<1xi32>
  return %v : i32
}

func.func private @tgt_choose(%arg0: i1, %arg1: i32, %arg2: i32, %arg3: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  memref.store %arg1, %arg3[%c0] : memref<1xi32>
  memref.store %arg2, %arg3[%c0] : memref<1xi32>
  cf.cond_br %arg0, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  return
^bb2:  // pred: ^bb0
  return
}
func.func @tgt(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %alloc = memref.alloc() : memref<1xi32>
  call @tgt_choose(%arg0, %arg1, %arg2, %alloc) : (i1, i32, i32, memref<1xi32>) -> ()
  %0 = memref.load %alloc[%c0] : memref<1xi32>
  return %0 : i32
}
