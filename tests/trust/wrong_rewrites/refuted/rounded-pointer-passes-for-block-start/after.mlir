llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @f() -> !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> { %c0 = llvm.mlir.constant(0 : i64) : i64
%c1 = llvm.mlir.constant(1 : i64) : i64
%m1 = llvm.mlir.constant(-1 : i64) : i64
%c3 = llvm.mlir.constant(3 : i64) : i64
%c4 = llvm.mlir.constant(4 : i64) : i64
%c16 = llvm.mlir.constant(16 : i64) : i64
%c63 = llvm.mlir.constant(63 : i64) : i64
%c64 = llvm.mlir.constant(64 : i64) : i64
%c80 = llvm.mlir.constant(80 : i64) : i64
%null = llvm.mlir.zero : !llvm.ptr
%p = llvm.call @malloc(%c80) : (i64) -> !llvm.ptr
%i = llvm.ptrtoint %p : !llvm.ptr to i64
%j = llvm.add %i, %c63 : i64
%k = llvm.urem %j, %c64 : i64
%l = llvm.sub %j, %k : i64
%q = llvm.inttoptr %l : i64 to !llvm.ptr
%d0 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%d1 = llvm.insertvalue %q, %d0[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%d2 = llvm.insertvalue %q, %d1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%d3 = llvm.insertvalue %c0, %d2[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%d4 = llvm.insertvalue %c4, %d3[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%d = llvm.insertvalue %c1, %d4[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%v = llvm.mlir.constant(7 : i32) : i32
llvm.store %v, %q : i32, !llvm.ptr
llvm.return %d : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> }
