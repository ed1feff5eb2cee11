module attributes {llvm.module_asm = [".text", ".globl k", "k: jmp \"my-g\""]} {
llvm.func internal @"my-g"(%x: i64) -> i64 {
 %c = llvm.mlir.constant(1 : i64) : i64
 llvm.return %x : i64
}
llvm.func @h() -> i64 {
 %c = llvm.mlir.constant(1 : i64) : i64
 %r = llvm.call @"my-g"(%c) : (i64) -> i64
 llvm.return %r : i64
}
}
