llvm.func internal @_mlir_ciface_f() -> i64 attributes {sym_visibility = "private"} {
  %0 = llvm.mlir.constant(7 : i64) : i64
  llvm.return %0 : i64
}
