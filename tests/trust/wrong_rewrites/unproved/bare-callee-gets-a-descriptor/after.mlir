llvm.func @e(!llvm.ptr, !llvm.ptr, i64) -> i64 attributes {llvm.bareptr, sym_visibility = "private"}
llvm.func @f(%a: !llvm.ptr, %p: !llvm.ptr, %o: i64) -> i64 {
  %v = llvm.call @e(%a, %p, %o) : (!llvm.ptr, !llvm.ptr, i64) -> i64
  llvm.return %v : i64
}
