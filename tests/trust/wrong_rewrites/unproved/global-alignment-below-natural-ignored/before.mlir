llvm.mlir.global external @g(0 : i64) {alignment = 1 : i64} : i64
llvm.func @f() -> i64 {
 %p = llvm.mlir.addressof @g : !llvm.ptr
 %r = llvm.load %p {alignment = 1} : !llvm.ptr -> i64
 llvm.return %r : i64 }
