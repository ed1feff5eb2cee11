func.func private @free(!llvm.ptr) attributes {llvm.emit_c_interface}
func.func @k(%x: i64) -> i64 {
 return %x : i64
}
