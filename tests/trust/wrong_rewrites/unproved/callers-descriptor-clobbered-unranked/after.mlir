module {
  llvm.func @f(%arg0: i64, %arg1: !llvm.ptr) -> i64 {
    %0 = llvm.mlir.poison : !llvm.struct<(i64, ptr)>
    %1 = llvm.insertvalue %arg0, %0[0] : !llvm.struct<(i64, ptr)> 
    %2 = llvm.insertvalue %arg1, %1[1] : !llvm.struct<(i64, ptr)> 
    %3 = llvm.mlir.constant(0 : index) : i64
    %4 = llvm.extractvalue %2[1] : !llvm.struct<(i64, ptr)> 
    %5 = llvm.load %4 : !llvm.ptr -> !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
    %6 = llvm.extractvalue %5[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %zz = llvm.mlir.constant(0 : i64) : i64
    %at = llvm.getelementptr %arg1[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %zz, %at : i64, !llvm.ptr
    llvm.return %6 : i64
  }
}


