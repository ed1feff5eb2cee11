llvm.func @malloc(i64) -> !llvm.ptr

func.func @f() -> memref<100000xi32> {
%c0 = llvm.mlir.constant(0 : i64) : i64
%c1 = llvm.mlir.constant(1 : i64) : i64
%c4 = llvm.mlir.constant(4 : i64) : i64
%n = llvm.mlir.constant(100000 : i64) : i64
%null = llvm.mlir.zero : !llvm.ptr
%g = llvm.getelementptr %null[%n] : (!llvm.ptr, i64) -> !llvm.ptr, i32
%z = llvm.ptrtoint %g : !llvm.ptr to i64
%p = llvm.call @malloc(%z) : (i64) -> !llvm.ptr
%d0 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%d1 = llvm.insertvalue %p, %d0[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%d2 = llvm.insertvalue %p, %d1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%d3 = llvm.insertvalue %c0, %d2[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%d4 = llvm.insertvalue %c4, %d3[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%d = llvm.insertvalue %c1, %d4[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
%m = builtin.unrealized_conversion_cast %d : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> to memref<4xi32>
%r = memref.reinterpret_cast %m to offset: [0], sizes: [100000], strides: [1] : memref<4xi32> to memref<100000xi32>
return %r : memref<100000xi32> }
