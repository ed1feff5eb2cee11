llvm.mlir.global private constant @g(7 : i32) : !llvm.array<2 x i32>
llvm.func @f() -> i32 {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %p = llvm.getelementptr %g[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}
