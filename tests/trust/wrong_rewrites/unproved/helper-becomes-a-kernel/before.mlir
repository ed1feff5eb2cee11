llvm.func @h(%x: i64) -> i64 attributes {sym_visibility="private" } { llvm.return %x : i64 }
llvm.func @k(%x: i64) -> i64 { %r = llvm.call @h(%x) : (i64) -> i64
 llvm.return %r : i64 }
