llvm.func @_mlir_memref_to_llvm_alloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
func.func @f() {
%c0 = llvm.mlir.constant(0 : i64) : i64
%c1 = llvm.mlir.constant(1 : i64) : i64
%c4 = llvm.mlir.constant(4 : i64) : i64
%c8 = llvm.mlir.constant(8 : i64) : i64
%c32 = llvm.mlir.constant(32 : i64) : i64
%p = llvm.call @_mlir_memref_to_llvm_alloc(%c32) : (i64) -> !llvm.ptr
llvm.call @free(%p) : (!llvm.ptr) -> ()
return
}
