module {
module attributes {llvm.module_asm = [".set labs, toupper"]} {
func.func @k(%x: i64) -> i64 {
 %r = call @labs(%x) : (i64) -> i64
 return %r : i64
}
func.func private @labs(i64) -> i64
}}
