llvm.func @".Lh"(i64) -> i64
llvm.func private @h(%x: i64) -> i64 {
 %r = llvm.mul %x, %x : i64
 llvm.return %r : i64
}
llvm.func @j(%x: i64) -> i64 {
 %r = llvm.call @h(%x) : (i64) -> i64
 llvm.return %x : i64
}
llvm.func @k(%x: i64) -> i64 {
 %r = llvm.call @".Lh"(%x) : (i64) -> i64
 llvm.return %r : i64
}
