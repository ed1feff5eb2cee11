// `view` moves the aligned pointer by so many bytes, and lays dense rows over what follows.
// EXPECT: proved

!descriptor = !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>

func.func @src(%bytes: memref<?xi8>, %shift: index, %n0: index, %n1: index) -> memref<?x?xf32> {
  %r = memref.view %bytes[%shift][%n0, %n1] : memref<?xi8> to memref<?x?xf32>
  return %r : memref<?x?xf32>
}

llvm.func @tgt(
    %allocated: !llvm.ptr, %aligned: !llvm.ptr, %offset: i64, %size: i64, %stride: i64,
    %shift: i64, %n0: i64, %n1: i64
) -> !descriptor {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %moved = llvm.getelementptr %aligned[%shift] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %d0 = llvm.mlir.poison : !descriptor
  %d1 = llvm.insertvalue %allocated, %d0[0] : !descriptor
  %d2 = llvm.insertvalue %moved, %d1[1] : !descriptor
  %d3 = llvm.insertvalue %zero, %d2[2] : !descriptor
  %d4 = llvm.insertvalue %n0, %d3[3, 0] : !descriptor
  %d5 = llvm.insertvalue %n1, %d4[3, 1] : !descriptor
  %d6 = llvm.insertvalue %n1, %d5[4, 0] : !descriptor
  %d7 = llvm.insertvalue %one, %d6[4, 1] : !descriptor
  llvm.return %d7 : !descriptor
}

// -----

// The shift does not count elements of the view.
// EXPECT: refuted

!descriptor = !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>

func.func @src(%bytes: memref<?xi8>, %shift: index, %n0: index, %n1: index) -> memref<?x?xf32> {
  %r = memref.view %bytes[%shift][%n0, %n1] : memref<?xi8> to memref<?x?xf32>
  return %r : memref<?x?xf32>
}

llvm.func @tgt(
    %allocated: !llvm.ptr, %aligned: !llvm.ptr, %offset: i64, %size: i64, %stride: i64,
    %shift: i64, %n0: i64, %n1: i64
) -> !descriptor {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %moved = llvm.getelementptr %aligned[%shift] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %d0 = llvm.mlir.poison : !descriptor
  %d1 = llvm.insertvalue %allocated, %d0[0] : !descriptor
  %d2 = llvm.insertvalue %moved, %d1[1] : !descriptor
  %d3 = llvm.insertvalue %zero, %d2[2] : !descriptor
  %d4 = llvm.insertvalue %n0, %d3[3, 0] : !descriptor
  %d5 = llvm.insertvalue %n1, %d4[3, 1] : !descriptor
  %d6 = llvm.insertvalue %n1, %d5[4, 0] : !descriptor
  %d7 = llvm.insertvalue %one, %d6[4, 1] : !descriptor
  llvm.return %d7 : !descriptor
}
