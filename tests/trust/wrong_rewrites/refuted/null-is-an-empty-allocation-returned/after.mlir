llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @f() -> !llvm.ptr {
 %n = llvm.mlir.constant(0 : i64) : i64
 %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
 llvm.return %p : !llvm.ptr }
