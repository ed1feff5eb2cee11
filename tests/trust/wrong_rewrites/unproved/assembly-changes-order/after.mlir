func.func @b() {
 llvm.inline_asm has_side_effects ".set V, 2", "" : () -> ()
 return
}
func.func @a() {
 llvm.inline_asm has_side_effects ".set V, 1", "" : () -> ()
 return
}
func.func @k(%x: i64) -> i64 {
 %r = llvm.inline_asm has_side_effects "movq $$V, $0", "=r" : () -> i64
 return %r : i64
}
