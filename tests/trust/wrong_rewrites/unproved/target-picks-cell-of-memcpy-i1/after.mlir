llvm.func @f(%p: !llvm.ptr, %q: !llvm.ptr) {
 %n = llvm.mlir.constant(1 : i64) : i64
%v = llvm.load %q : !llvm.ptr -> i1
 llvm.store %v, %p : i1, !llvm.ptr
 llvm.return }
