llvm.mlir.global external @v(1 : i64) : i64
llvm.func @k(%x: i64) -> i64 {
 llvm.return %x : i64
}
