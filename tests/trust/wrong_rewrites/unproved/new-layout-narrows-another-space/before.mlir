module  {
llvm.func @k(%x: i64) -> i64 {
 %c = llvm.mlir.constant(4294967303 : i64) : i64
 %p = llvm.inttoptr %c : i64 to !llvm.ptr<1>
 %r = llvm.ptrtoint %p : !llvm.ptr<1> to i64
 llvm.return %r : i64
}
}
