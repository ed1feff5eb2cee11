llvm.func @putchar(i32) -> i32 attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>}
func.func @f(%x: i32) -> i32 {
  %p = llvm.call @putchar(%x) : (i32) -> i32
  %m = memref.alloca() : memref<i32>
  memref.store %p, %m[] : memref<i32>
  return %x : i32
}
