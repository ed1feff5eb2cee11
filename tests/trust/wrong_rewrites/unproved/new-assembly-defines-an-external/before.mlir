llvm.func @ext(i64) -> i64
llvm.func @k(%x: i64) -> i64 {
 %r = llvm.call @ext(%x) : (i64) -> i64
 llvm.return %r : i64
}
