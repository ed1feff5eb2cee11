llvm.func internal @g(%x: i64) -> i64 {
  llvm.return %x : i64
}
llvm.func @f() -> i64 {
  %c = llvm.mlir.constant(1 : i64) : i64
  %v = llvm.call @g(%c) : (i64) -> i64
  llvm.return %v : i64
}
llvm.mlir.alias external @h : !llvm.func<i64 (i64)> {
  %z = llvm.mlir.zero {a = "@"} : !llvm.ptr %0 = llvm.mlir.addressof @g {b = ""} : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
