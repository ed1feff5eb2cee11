llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @e(!llvm.ptr, !llvm.ptr, i64, i64, i64) attributes {sym_visibility = "private"}
llvm.func @f(%v: i32) {
%c0 = llvm.mlir.constant(0 : i64) : i64
%c1 = llvm.mlir.constant(1 : i64) : i64
%c2 = llvm.mlir.constant(2 : i64) : i64
%c4 = llvm.mlir.constant(4 : i64) : i64
%c8 = llvm.mlir.constant(8 : i64) : i64
%c12 = llvm.mlir.constant(12 : i64) : i64
%c16 = llvm.mlir.constant(16 : i64) : i64
%c64 = llvm.mlir.constant(64 : i64) : i64
%c128 = llvm.mlir.constant(128 : i64) : i64
%p = llvm.call @malloc(%c4) : (i64) -> !llvm.ptr
llvm.store %v, %p : i32, !llvm.ptr
llvm.call @e(%p, %p, %c0, %c4, %c0) : (!llvm.ptr, !llvm.ptr, i64, i64, i64) -> ()
llvm.return
}
