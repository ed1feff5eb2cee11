module {
  llvm.func @e(i32, !llvm.ptr) attributes {sym_visibility = "private"}
  llvm.func @f(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i32, %arg3: i32, %arg4: i32) {
    %0 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i32, array<1 x i32>, array<1 x i32>)>
    %1 = llvm.insertvalue %arg0, %0[0] : !llvm.struct<(ptr, ptr, i32, array<1 x i32>, array<1 x i32>)>
    %2 = llvm.insertvalue %arg1, %1[1] : !llvm.struct<(ptr, ptr, i32, array<1 x i32>, array<1 x i32>)>
    %3 = llvm.insertvalue %arg2, %2[2] : !llvm.struct<(ptr, ptr, i32, array<1 x i32>, array<1 x i32>)>
    %4 = llvm.insertvalue %arg3, %3[3, 0] : !llvm.struct<(ptr, ptr, i32, array<1 x i32>, array<1 x i32>)>
    %5 = llvm.insertvalue %arg4, %4[4, 0] : !llvm.struct<(ptr, ptr, i32, array<1 x i32>, array<1 x i32>)>
    %6 = llvm.mlir.constant(1 : index) : i64
    %two = llvm.mlir.constant(2 : i32) : i32
    %room = llvm.alloca %two x !llvm.struct<(ptr, ptr, i32, array<1 x i32>, array<1 x i32>)> : (i32) -> !llvm.ptr
    %7 = llvm.getelementptr %room[4] : (!llvm.ptr) -> !llvm.ptr, i8
    llvm.store %5, %7 {alignment = 4 : i64} : !llvm.struct<(ptr, ptr, i32, array<1 x i32>, array<1 x i32>)>, !llvm.ptr
    %8 = llvm.mlir.constant(1 : index) : i32
    %9 = llvm.mlir.poison : !llvm.struct<(i32, ptr)>
    %10 = llvm.insertvalue %8, %9[0] : !llvm.struct<(i32, ptr)>
    %11 = llvm.insertvalue %7, %10[1] : !llvm.struct<(i32, ptr)>
    %12 = llvm.extractvalue %11[0] : !llvm.struct<(i32, ptr)>
    %13 = llvm.extractvalue %11[1] : !llvm.struct<(i32, ptr)>
    llvm.call @e(%12, %13) : (i32, !llvm.ptr) -> ()
    llvm.return
  }
}
