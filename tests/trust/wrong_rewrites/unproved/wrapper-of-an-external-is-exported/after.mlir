llvm.func @ext(%x: i64) -> i64 attributes {llvm.emit_c_interface, sym_visibility = "private"} {
  %r = llvm.call @_mlir_ciface_ext(%x) : (i64) -> i64
  llvm.return %r : i64
}
llvm.func @_mlir_ciface_ext(i64) -> i64 attributes {llvm.emit_c_interface, sym_visibility = "private"}
llvm.func @k(%x: i64) -> i64 {
  %r = llvm.call @ext(%x) : (i64) -> i64
  llvm.return %r : i64
}
