llvm.mlir.global external @g(0 : i64) : i64
llvm.func internal @a() {
 %p = llvm.mlir.addressof @g : !llvm.ptr
 %c = llvm.mlir.constant(1 : i64) : i64
 llvm.store %c, %p : i64, !llvm.ptr
 llvm.return
}
llvm.func internal @b() {
 %p = llvm.mlir.addressof @g : !llvm.ptr
 %c = llvm.mlir.constant(2 : i64) : i64
 llvm.store %c, %p : i64, !llvm.ptr
 llvm.return
}
llvm.func @k(%x: i64) -> i64 {
 %p = llvm.mlir.addressof @g : !llvm.ptr
 %r = llvm.load %p : !llvm.ptr -> i64
 llvm.return %r : i64
}
llvm.mlir.global external @pa() {section = ".init_array"} : !llvm.ptr {
 %p = llvm.mlir.addressof @a : !llvm.ptr
 llvm.return %p : !llvm.ptr
}
llvm.mlir.global external @pb() {section = ".init_array"} : !llvm.ptr {
 %p = llvm.mlir.addressof @b : !llvm.ptr
 llvm.return %p : !llvm.ptr
}
