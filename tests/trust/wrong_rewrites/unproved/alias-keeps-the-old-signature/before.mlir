llvm.mlir.alias external @a : !llvm.func<i64 (i64)> {
  %p = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return %p : !llvm.ptr
}
llvm.func internal @g(%x: i64) -> i64 {
  llvm.return %x : i64
}
