module attributes {llvm.data_layout = "e-i64:64"} {
llvm.func @k(%x: i64) -> i64 {
 %z = llvm.mlir.zero : !llvm.ptr
 %p = llvm.getelementptr %z[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, i128)>
 %r = llvm.ptrtoint %p : !llvm.ptr to i64
 llvm.return %r : i64
}
}
