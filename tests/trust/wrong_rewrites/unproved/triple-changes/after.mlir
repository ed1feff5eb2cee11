module attributes {llvm.target_triple = "x86_64-pc-windows-elf"} {
func.func @k(%x: i64) -> i64 {
 return %x : i64
}
}
