module {
  llvm.func @f() -> i64 attributes {llvm.emit_c_interface, sym_visibility = "private"} {
    %0 = llvm.mlir.constant(7 : i64) : i64
    llvm.return %0 : i64
  }
  llvm.func internal @_mlir_ciface_f() -> i64 attributes {llvm.emit_c_interface, sym_visibility = "private"} {
    %0 = llvm.call @f() : () -> i64
    llvm.return %0 : i64
  }
}

