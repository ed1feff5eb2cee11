llvm.func @k(%x: i64) -> i64 {
 %z = llvm.mlir.zero : !llvm.ptr
 %q = llvm.getelementptr %z[%x] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.ptr
 %r = llvm.ptrtoint %q : !llvm.ptr to i64
 llvm.return %r : i64
}
