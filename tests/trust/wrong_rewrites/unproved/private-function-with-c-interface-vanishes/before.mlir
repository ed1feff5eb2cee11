func.func private @g(%x: i64) -> i64 attributes {llvm.emit_c_interface} { return %x : i64 }
func.func @k(%x: i64) -> i64 { return %x : i64 }
