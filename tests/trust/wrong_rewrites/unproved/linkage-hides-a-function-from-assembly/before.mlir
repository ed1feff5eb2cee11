module attributes {llvm.module_asm = [".text", ".globl k", "k: jmp g"]} {
llvm.func internal @g(%x: i64) -> i64 {
 %c = llvm.mlir.constant(1 : i64) : i64
 llvm.return %c : i64
}
llvm.func @h() -> i64 {
 %c = llvm.mlir.constant(1 : i64) : i64
 %r = llvm.call @g(%c) : (i64) -> i64
 llvm.return %r : i64
}
}
