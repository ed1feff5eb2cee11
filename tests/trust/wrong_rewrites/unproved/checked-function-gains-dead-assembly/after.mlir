func.func @a(%x: i64) {
  %c1 = arith.constant 1234 : i64
  %ok = arith.cmpi ne, %x, %c1 : i64
  cf.assert %ok, "x"
  llvm.inline_asm has_side_effects ".set V, 1", "" : () -> ()
  llvm.inline_asm has_side_effects ".set V, 2", "" : () -> ()
  %t = arith.trunci %x : i64 to i8
  %a = arith.extui %t : i8 to i32
  %sq = arith.muli %a, %a : i32
  %k = arith.constant 5 : i32
  %never = arith.cmpi eq, %sq, %k : i32
  scf.if %never {
    llvm.inline_asm has_side_effects ".set V, 1", "" : () -> ()
  }
  return
}
func.func @k(%x: i64) -> i64 {
  %r = llvm.inline_asm has_side_effects "movq $$V, $0", "=r" : () -> i64
  return %r : i64
}
