// Only a dealloc of the allocation's own value keeps it on the heap, so one that is freed through a
// select is freed from the stack.
// @tgt is mlir-opt 22 output: --pass-pipeline="builtin.module(func.func(promote-buffers-to-stack))"
// EXPECT: refuted

func.func @src(%c: i1, %x: i32) -> i32 {
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  %chosen = arith.select %c, %a, %b : memref<i32>
  %other = arith.select %c, %b, %a : memref<i32>
  memref.store %x, %chosen[] : memref<i32>
  %y = memref.load %chosen[] : memref<i32>
  memref.dealloc %chosen : memref<i32>
  memref.dealloc %other : memref<i32>
  return %y : i32
}

func.func @tgt(%arg0: i1, %arg1: i32) -> i32 {
  %alloca = memref.alloca() : memref<i32>
  %alloca_0 = memref.alloca() : memref<i32>
  %0 = arith.select %arg0, %alloca, %alloca_0 : memref<i32>
  %1 = arith.select %arg0, %alloca_0, %alloca : memref<i32>
  memref.store %arg1, %0[] : memref<i32>
  %2 = memref.load %0[] : memref<i32>
  memref.dealloc %0 : memref<i32>
  memref.dealloc %1 : memref<i32>
  return %2 : i32
}
