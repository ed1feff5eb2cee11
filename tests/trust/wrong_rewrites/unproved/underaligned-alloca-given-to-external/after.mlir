llvm.func @e(!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr, i64, i64, i64)
llvm.func @f() {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %b1 = llvm.alloca %c1 x i8 : (i64) -> !llvm.ptr
  %p1 = llvm.alloca %c1 x i64 {alignment = 1} : (i64) -> !llvm.ptr
  %b2 = llvm.alloca %c1 x i8 : (i64) -> !llvm.ptr
  %p2 = llvm.alloca %c1 x i64 {alignment = 1} : (i64) -> !llvm.ptr
  llvm.call @e(%p1, %p1, %c0, %c1, %c1, %b1, %b1, %c0, %c1, %c1) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr, i64, i64, i64) -> ()
  llvm.call @e(%p2, %p2, %c0, %c1, %c1, %b2, %b2, %c0, %c1, %c1) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr, i64, i64, i64) -> ()
  llvm.return
}
