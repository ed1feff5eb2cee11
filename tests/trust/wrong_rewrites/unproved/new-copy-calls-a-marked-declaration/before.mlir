llvm.func @memrefCopy(i64, !llvm.ptr, !llvm.ptr) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, will_return, no_unwind}
func.func @k(%x: i64) -> i64 {
 return %x : i64
}
