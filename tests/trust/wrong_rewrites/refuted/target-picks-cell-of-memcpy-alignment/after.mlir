llvm.func @f(%p: !llvm.ptr, %q: !llvm.ptr) {
 %n = llvm.mlir.constant(4 : i64) : i64
%v = llvm.load %q : !llvm.ptr -> i32
 llvm.store %v, %p : i32, !llvm.ptr
 llvm.return }
