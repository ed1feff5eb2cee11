// The stride product and the address carry nuw, which a negative stride breaks.
// @tgt is mlir-opt 22 output: --finalize-memref-to-llvm
// EXPECT: refuted

func.func @src(%data: memref<6xi32>, %i: index) -> i32 {
  %flipped = memref.reinterpret_cast %data to offset: [5], sizes: [6], strides: [-1] : memref<6xi32> to memref<6xi32, strided<[-1], offset: 5>>
  %item = memref.load %flipped[%i] : memref<6xi32, strided<[-1], offset: 5>>
  return %item : i32
}

func.func @tgt(%arg0: memref<6xi32>, %arg1: index) -> i32 {
  %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg0 : memref<6xi32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %2 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %3 = llvm.extractvalue %1[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %4 = llvm.extractvalue %1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %5 = llvm.insertvalue %3, %2[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %6 = llvm.insertvalue %4, %5[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %7 = llvm.mlir.constant(5 : index) : i64
  %8 = llvm.insertvalue %7, %6[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %9 = llvm.mlir.constant(6 : index) : i64
  %10 = llvm.insertvalue %9, %8[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %11 = llvm.mlir.constant(-1 : index) : i64
  %12 = llvm.insertvalue %11, %10[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %13 = llvm.extractvalue %12[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %14 = llvm.mlir.constant(5 : index) : i64
  %15 = llvm.getelementptr %13[%14] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %16 = llvm.mlir.constant(-1 : index) : i64
  %17 = llvm.mul %0, %16 overflow<nsw, nuw> : i64
  %18 = llvm.getelementptr inbounds|nuw %15[%17] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %19 = llvm.load %18 : !llvm.ptr -> i32
  return %19 : i32
}
