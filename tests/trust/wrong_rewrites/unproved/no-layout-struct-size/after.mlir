func.func @k(%x: i64) -> i64 {
  %n = llvm.mlir.zero : !llvm.ptr
  %p = llvm.getelementptr %n[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64)>
  %r = llvm.ptrtoint %p : !llvm.ptr to i64
  return %r : i64
}
