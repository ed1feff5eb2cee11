func.func @f(%x: i64) -> i64 {
%c0 = llvm.mlir.constant(0 : i64) : i64
%c1 = llvm.mlir.constant(1 : i64) : i64
%c4 = llvm.mlir.constant(4 : i64) : i64
%c8 = llvm.mlir.constant(8 : i64) : i64
%c32 = llvm.mlir.constant(32 : i64) : i64
%p = llvm.alloca %c4 x i64 : (i64) -> !llvm.ptr
%z = llvm.mlir.zero : !llvm.ptr
llvm.store %x, %p : i64, !llvm.ptr
%d0 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%d1 = llvm.insertvalue %z, %d0[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%d2 = llvm.insertvalue %p, %d1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%d3 = llvm.insertvalue %c0, %d2[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%d4 = llvm.insertvalue %c4, %d3[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%d5 = llvm.insertvalue %c1, %d4[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%m = builtin.unrealized_conversion_cast %d5 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> to memref<4xi64>
%n = memref.cast %m : memref<4xi64> to memref<?xi64>
%e = builtin.unrealized_conversion_cast %n : memref<?xi64> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%q = llvm.extractvalue %e[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%r = llvm.load %q : !llvm.ptr -> i64
return %r : i64
}
