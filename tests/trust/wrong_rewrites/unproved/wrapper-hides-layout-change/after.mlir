module { module attributes {llvm.target_triple = "x86_64-pc-windows-msvc"} {
func.func @f(%x: i64) -> i64 { return %x : i64 } } }
