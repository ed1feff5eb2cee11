llvm.func @f(%p: !llvm.ptr, %q: !llvm.ptr) {
 %s = llvm.load %q : !llvm.ptr -> !llvm.struct<(i8, i32)>
 llvm.store %s, %p : !llvm.struct<(i8, i32)>, !llvm.ptr
 llvm.return }
