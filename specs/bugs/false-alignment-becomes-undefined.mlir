// A false `assume_alignment` is documented to give poison, which is unused here. `llvm.intr.assume`
// makes it undefined behaviour.
// @tgt is mlir-opt 22 output: --finalize-memref-to-llvm
// EXPECT: refuted

func.func @src(%shift: index) -> index {
  %c15 = arith.constant 15 : index
  %bytes = memref.alloca() {alignment = 16} : memref<16xi8>
  %m = memref.view %bytes[%shift][] : memref<16xi8> to memref<1xi8>
  %unused = memref.assume_alignment %m, 16 : memref<1xi8>
  %address = memref.extract_aligned_pointer_as_index %m : memref<1xi8> -> index
  %low = arith.andi %address, %c15 : index
  return %low : index
}

func.func @tgt(%arg0: index) -> index {
  %0 = builtin.unrealized_conversion_cast %arg0 : index to i64
  %c15 = arith.constant 15 : index
  %1 = llvm.mlir.constant(16 : index) : i64
  %2 = llvm.mlir.constant(1 : index) : i64
  %3 = llvm.alloca %1 x i8 {alignment = 16 : i64} : (i64) -> !llvm.ptr
  %4 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %5 = llvm.insertvalue %3, %4[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %6 = llvm.insertvalue %3, %5[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %7 = llvm.mlir.constant(0 : index) : i64
  %8 = llvm.insertvalue %7, %6[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %9 = llvm.insertvalue %1, %8[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %10 = llvm.insertvalue %2, %9[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %11 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %12 = llvm.extractvalue %10[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %13 = llvm.insertvalue %12, %11[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %14 = llvm.extractvalue %10[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %15 = llvm.getelementptr %14[%0] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %16 = llvm.insertvalue %15, %13[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %17 = llvm.mlir.constant(0 : index) : i64
  %18 = llvm.insertvalue %17, %16[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %19 = llvm.mlir.constant(1 : index) : i64
  %20 = llvm.insertvalue %19, %18[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %21 = llvm.mlir.constant(1 : index) : i64
  %22 = llvm.insertvalue %21, %20[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %23 = llvm.extractvalue %22[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %24 = llvm.mlir.constant(true) : i1
  %25 = llvm.mlir.constant(16 : index) : i64
  llvm.intr.assume %24 ["align"(%23, %25 : !llvm.ptr, i64)] : i1
  %26 = llvm.extractvalue %22[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %27 = llvm.ptrtoint %26 : !llvm.ptr to i64
  %28 = builtin.unrealized_conversion_cast %27 : i64 to index
  %29 = arith.andi %28, %c15 : index
  return %29 : index
}
