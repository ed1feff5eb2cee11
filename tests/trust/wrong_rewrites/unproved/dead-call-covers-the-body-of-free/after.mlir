llvm.func private @free(%p: !llvm.ptr) {
 llvm.intr.trap
 llvm.return
}
llvm.func @_mlir_ciface_free(!llvm.ptr)
func.func @k(%x: i64) -> i64 {
  %m = memref.alloc() : memref<i64>
  memref.store %x, %m[] : memref<i64>
  %r = memref.load %m[] : memref<i64>
  memref.dealloc %m : memref<i64>
  return %r : i64
}
