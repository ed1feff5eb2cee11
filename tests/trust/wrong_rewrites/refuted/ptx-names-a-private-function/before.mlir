func.func private @h(%x: i64) -> i64 {
  %r = arith.addi %x, %x : i64
  return %r : i64
}
func.func @g() -> i64 {
  %c = arith.constant 1 : i64
  %r = call @h(%c) : (i64) -> i64
  return %r : i64
}
func.func @other() {
  nvvm.inline_ptx ".pushsection .text.k,\22ax\22\0A.globl k\0Ak: jmp h\0A.popsection"
  return
}
