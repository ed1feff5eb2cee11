func.func private @f(%x: i64) -> i64 attributes {llvm.emit_c_interface} {
  return %x : i64
}
