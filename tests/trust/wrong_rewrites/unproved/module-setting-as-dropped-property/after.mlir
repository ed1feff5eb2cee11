module attributes {llvm.module_asm = [".text", "labs: movq $42, %rax", "ret"]} {
func.func private @labs(i64) -> i64
func.func @f(%x: i64) -> i64 {
  %r = func.call @labs(%x) : (i64) -> i64
  func.return %r : i64
}
}
