func.func @f() -> i64 {
  %n = llvm.mlir.zero : !llvm.ptr
  %p = llvm.getelementptr %n[0, 1] : (!llvm.ptr) -> !llvm.ptr, vector<1xi96>
  %r = llvm.ptrtoint %p : !llvm.ptr to i64
  return %r : i64
}
