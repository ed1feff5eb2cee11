llvm.func internal @f(%x: i64) -> i64 attributes {llvm.emit_c_interface} {
  llvm.return %x : i64
}
llvm.func internal @_mlir_ciface_f(%x: i64) -> i64 {
  llvm.return %x : i64
}
