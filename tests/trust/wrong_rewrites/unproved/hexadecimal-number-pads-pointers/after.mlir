module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[64, 0x80, 0x80]> : vector<3xi64>>} {
llvm.func @k(%x: i64) -> i64 {
 %z = llvm.mlir.zero : !llvm.ptr
 %q = llvm.getelementptr %z[%x] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.ptr
 %r = llvm.ptrtoint %q : !llvm.ptr to i64
 llvm.return %r : i64
}
}
