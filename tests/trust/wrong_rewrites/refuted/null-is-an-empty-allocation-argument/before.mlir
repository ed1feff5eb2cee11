llvm.func @e(!llvm.ptr)
llvm.func @f() {
 %n = llvm.mlir.constant(0 : i64) : i64
 %a = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
 %p = llvm.mlir.zero : !llvm.ptr
 llvm.call @e(%p) : (!llvm.ptr) -> ()
 llvm.return }
