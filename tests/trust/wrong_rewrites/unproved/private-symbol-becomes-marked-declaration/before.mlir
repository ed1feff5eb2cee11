memref.global "private" constant @putchar : memref<i32> = dense<0>
llvm.func @puts(!llvm.ptr) -> i32
llvm.mlir.global private constant @s("\00")
llvm.func @k(%x: i64) -> i64 {
 %p = llvm.mlir.addressof @s : !llvm.ptr
 %u = llvm.call @puts(%p) : (!llvm.ptr) -> i32
 llvm.return %x : i64
}
