module attributes {llvm.module_asm = [".text", "e: jmp g@PLT"]} {
func.func private @e() -> i32
func.func private @g() -> i32 attributes {linkage = #llvm.linkage<external>, llvm.linkage = #llvm.linkage<private>} {
  %c = arith.constant 7 : i32
  return %c : i32
}
func.func @f() -> i32 {
  %r = call @e() : () -> i32
  return %r : i32
}
}
