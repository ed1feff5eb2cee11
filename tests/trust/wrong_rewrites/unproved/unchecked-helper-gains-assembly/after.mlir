func.func private @ext(i64) -> i64
func.func @k(%x: i64) -> i64 {
 %r = func.call @ext(%x) : (i64) -> i64
 return %r : i64
}
func.func private @h(%x: i64) -> i64 {
 llvm.inline_asm has_side_effects ".pushsection .text.x,\22ax\22\0A.globl ext\0A.hidden ext\0Aext: movl $$7, %eax\0Aret\0A.popsection", "" : () -> ()
 return %x : i64
}
