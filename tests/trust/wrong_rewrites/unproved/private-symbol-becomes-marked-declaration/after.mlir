llvm.func @putchar(i32) -> i32 attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, no_unwind, will_return}
llvm.func @puts(!llvm.ptr) -> i32
llvm.mlir.global private constant @s("\00")
llvm.func @k(%x: i64) -> i64 {
 %p = llvm.mlir.addressof @s : !llvm.ptr
 %u = llvm.call @puts(%p) : (!llvm.ptr) -> i32
 llvm.return %x : i64
}
llvm.func @spare(%c: i32) -> i32 {
 %r = llvm.call @putchar(%c) : (i32) -> i32
 llvm.return %r : i32
}
