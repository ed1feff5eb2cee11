module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
func.func @f(%x: i64) -> i64 { return %x : i64 } }
