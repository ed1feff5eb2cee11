func.func @a(%x: i64) {
  %c1 = arith.constant 1234 : i64
  %ok = arith.cmpi ne, %x, %c1 : i64
  cf.assert %ok, "x"
  llvm.inline_asm has_side_effects ".set V, 1", "" : () -> ()
  llvm.inline_asm has_side_effects ".set V, 2", "" : () -> ()
  return
}
func.func @k(%x: i64) -> i64 {
  %r = llvm.inline_asm has_side_effects "movq $$V, $0", "=r" : () -> i64
  return %r : i64
}
