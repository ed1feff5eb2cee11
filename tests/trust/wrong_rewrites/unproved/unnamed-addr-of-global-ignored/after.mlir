llvm.mlir.global internal unnamed_addr constant @a(7 : i32) : i32
llvm.mlir.global internal unnamed_addr constant @b(7 : i32) : i32
llvm.func @f() -> i1 {
 %a = llvm.mlir.addressof @a : !llvm.ptr
 %b = llvm.mlir.addressof @b : !llvm.ptr
 %r = llvm.icmp "eq" %a, %b : !llvm.ptr
 llvm.return %r : i1 }
