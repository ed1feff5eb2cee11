llvm.func @f(%a: i32) -> i32 attributes {llvm.emit_c_interface} {
  llvm.return %a : i32
}
module @_mlir_ciface_f {}
