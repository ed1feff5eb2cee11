func.func @f(%p: !llvm.ptr) -> i64 attributes {llvm.emit_c_interface} {
  %v = llvm.load %p : !llvm.ptr -> i64
  return %v : i64
}
