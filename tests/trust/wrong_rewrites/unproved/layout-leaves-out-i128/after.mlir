module attributes {llvm.data_layout = "e-i64:64"} {
llvm.func @k(%x: i64) -> i64 {
 %r = llvm.mlir.constant(32 : i64) : i64
 llvm.return %r : i64
}
}
