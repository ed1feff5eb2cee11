func.func @f(%m: memref<i32>, %n: index) {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%z = arith.constant 0 : i32
%o = arith.constant 1 : i32
%one = llvm.mlir.constant(1 : i64) : i64
%p0 = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
%p1 = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
llvm.store %z, %p0 : i32, !llvm.ptr
llvm.store %o, %p1 : i32, !llvm.ptr
%a = llvm.alloca %one x !llvm.ptr : (i64) -> !llvm.ptr
%c3 = arith.constant 3 : index
scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
%twice = arith.muli %n, %c3 : index
%wait = arith.muli %n, %i : index
%idle0 = memref.alloca() : memref<index>
scf.for %j = %c0 to %wait step %c1 { memref.store %j, %idle0[] : memref<index> }
llvm.store %p1, %a : !llvm.ptr, !llvm.ptr
%idle1 = memref.alloca() : memref<index>
scf.for %j = %c0 to %twice step %c1 { memref.store %j, %idle1[] : memref<index> }
%p = llvm.load %a : !llvm.ptr -> !llvm.ptr
%v = llvm.load %p : !llvm.ptr -> i32
llvm.store %p0, %a : !llvm.ptr, !llvm.ptr
%last = arith.cmpi eq, %i, %c1 : index
%ok = arith.cmpi eq, %v, %o : i32
scf.if %ok { } else { memref.store %o, %m[] : memref<i32> }
}
return
}
