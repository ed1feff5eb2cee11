func.func private @_mlir_ciface_f() -> i32 attributes {llvm.linkage = #llvm.linkage<internal>} {
  %c = arith.constant 7 : i32
  return %c : i32
}
