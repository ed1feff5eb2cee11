func.func private @ext(i64) -> i64 attributes {llvm.emit_c_interface}
func.func @k(%x: i64) -> i64 {
  %r = call @ext(%x) : (i64) -> i64
  return %r : i64
}
