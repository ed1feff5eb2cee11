llvm.mlir.alias external @a : !llvm.func<i64 (i64)> {
  %p = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return %p : !llvm.ptr
}
llvm.func internal @g(%x: vector<2xi32>) -> vector<2xi32> {
  llvm.return %x : vector<2xi32>
}
