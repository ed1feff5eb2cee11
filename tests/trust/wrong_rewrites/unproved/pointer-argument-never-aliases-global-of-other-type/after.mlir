llvm.mlir.global external @g(0 : i32) : i32
llvm.func @f(%p: !llvm.ptr, %q: !llvm.ptr) -> i32 {
 %g = llvm.mlir.addressof @g : !llvm.ptr
 %one = llvm.mlir.constant(1 : i32) : i32
 %two = llvm.mlir.constant(2 : i32) : i32
 %b = llvm.mlir.constant(2 : i8) : i8
 llvm.store %b, %q : i8, !llvm.ptr
 llvm.store %one, %g : i32, !llvm.ptr
 llvm.store %two, %p : i32, !llvm.ptr
 %r = llvm.load %g : !llvm.ptr -> i32
 llvm.return %one : i32 }
