llvm.func @f(%p: !llvm.ptr, %q: !llvm.ptr) {
 %n = llvm.mlir.constant(4 : i64) : i64
%v = llvm.load %q {alignment = 1} : !llvm.ptr -> i24
 llvm.store %v, %p {alignment = 1} : i24, !llvm.ptr
 llvm.return }
