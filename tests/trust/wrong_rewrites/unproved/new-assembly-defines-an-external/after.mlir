llvm.func @ext(i64) -> i64
llvm.func @k(%x: i64) -> i64 {
 %r = llvm.call @ext(%x) : (i64) -> i64
 llvm.return %r : i64
}
llvm.func @unused() {
 llvm.inline_asm has_side_effects "ret\0Aext: movq $$99, %rax\0Aret", "" : () -> ()
 llvm.return
}
