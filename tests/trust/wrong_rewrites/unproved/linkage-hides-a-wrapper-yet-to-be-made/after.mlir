func.func private @f(%v: i64) -> i64 attributes {llvm.emit_c_interface, linkage = #llvm.linkage<internal>} {
 return %v : i64
}
