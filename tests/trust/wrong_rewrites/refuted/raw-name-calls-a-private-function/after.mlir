llvm.func internal @g(%x: i64) -> i64 {
 %c = llvm.mlir.constant(1 : i64) : i64
 llvm.return %x : i64
}
llvm.func @h() -> i64 {
 %c = llvm.mlir.constant(1 : i64) : i64
 %r = llvm.call @g(%c) : (i64) -> i64
 llvm.return %r : i64
}
llvm.func @"\01g"(i64) -> i64
llvm.func @k(%x: i64) -> i64 {
 %r = llvm.call @"\01g"(%x) : (i64) -> i64
 llvm.return %r : i64
}
