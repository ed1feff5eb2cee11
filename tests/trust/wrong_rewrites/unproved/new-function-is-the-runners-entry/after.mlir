func.func @k(%x: i32) {
  vector.print %x : i32
  return
}
func.func private @_mlir_main(%p: !llvm.ptr) {
  return
}
