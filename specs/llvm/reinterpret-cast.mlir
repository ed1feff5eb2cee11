// `reinterpret_cast` keeps the two pointers, and replaces all else.
// EXPECT: proved

!view = memref<?x?xf32, strided<[?, ?], offset: ?>>
!descriptor = !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>

func.func @src(%m: !view, %o: index, %n0: index, %n1: index, %s0: index, %s1: index) -> !view {
  %r = memref.reinterpret_cast %m to offset: [%o], sizes: [%n0, %n1], strides: [%s0, %s1]
      : !view to !view
  return %r : !view
}

llvm.func @tgt(
    %allocated: !llvm.ptr, %aligned: !llvm.ptr, %offset: i64,
    %size0: i64, %size1: i64, %stride0: i64, %stride1: i64,
    %o: i64, %n0: i64, %n1: i64, %s0: i64, %s1: i64
) -> !descriptor {
  %d0 = llvm.mlir.poison : !descriptor
  %d1 = llvm.insertvalue %allocated, %d0[0] : !descriptor
  %d2 = llvm.insertvalue %aligned, %d1[1] : !descriptor
  %d3 = llvm.insertvalue %o, %d2[2] : !descriptor
  %d4 = llvm.insertvalue %n0, %d3[3, 0] : !descriptor
  %d5 = llvm.insertvalue %n1, %d4[3, 1] : !descriptor
  %d6 = llvm.insertvalue %s0, %d5[4, 0] : !descriptor
  %d7 = llvm.insertvalue %s1, %d6[4, 1] : !descriptor
  llvm.return %d7 : !descriptor
}

// -----

// Its offset counts from the aligned pointer, and not from the old offset.
// EXPECT: refuted

!view = memref<?x?xf32, strided<[?, ?], offset: ?>>
!descriptor = !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>

func.func @src(%m: !view, %o: index, %n0: index, %n1: index, %s0: index, %s1: index) -> !view {
  %r = memref.reinterpret_cast %m to offset: [%o], sizes: [%n0, %n1], strides: [%s0, %s1]
      : !view to !view
  return %r : !view
}

llvm.func @tgt(
    %allocated: !llvm.ptr, %aligned: !llvm.ptr, %offset: i64,
    %size0: i64, %size1: i64, %stride0: i64, %stride1: i64,
    %o: i64, %n0: i64, %n1: i64, %s0: i64, %s1: i64
) -> !descriptor {
  %d0 = llvm.mlir.poison : !descriptor
  %d1 = llvm.insertvalue %allocated, %d0[0] : !descriptor
  %d2 = llvm.insertvalue %aligned, %d1[1] : !descriptor
  %sum = llvm.add %offset, %o : i64
  %d3 = llvm.insertvalue %sum, %d2[2] : !descriptor
  %d4 = llvm.insertvalue %n0, %d3[3, 0] : !descriptor
  %d5 = llvm.insertvalue %n1, %d4[3, 1] : !descriptor
  %d6 = llvm.insertvalue %s0, %d5[4, 0] : !descriptor
  %d7 = llvm.insertvalue %s1, %d6[4, 1] : !descriptor
  llvm.return %d7 : !descriptor
}
