// `subview` moves the offset along the old strides, and scales each stride by its step.
// EXPECT: proved

!view = memref<?x?xf32, strided<[?, ?], offset: ?>>
!descriptor = !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>

func.func @src(
    %m: !view, %o0: index, %o1: index, %n0: index, %n1: index, %s0: index, %s1: index
) -> !view {
  %r = memref.subview %m[%o0, %o1] [%n0, %n1] [%s0, %s1] : !view to !view
  return %r : !view
}

llvm.func @tgt(
    %allocated: !llvm.ptr, %aligned: !llvm.ptr, %offset: i64,
    %size0: i64, %size1: i64, %stride0: i64, %stride1: i64,
    %o0: i64, %o1: i64, %n0: i64, %n1: i64, %s0: i64, %s1: i64
) -> !descriptor {
  %new0 = llvm.mul %stride0, %s0 : i64
  %new1 = llvm.mul %stride1, %s1 : i64
  %down = llvm.mul %o0, %stride0 : i64
  %across = llvm.mul %o1, %stride1 : i64
  %row = llvm.add %offset, %down : i64
  %start = llvm.add %row, %across : i64
  %d0 = llvm.mlir.poison : !descriptor
  %d1 = llvm.insertvalue %allocated, %d0[0] : !descriptor
  %d2 = llvm.insertvalue %aligned, %d1[1] : !descriptor
  %d3 = llvm.insertvalue %start, %d2[2] : !descriptor
  %d4 = llvm.insertvalue %n0, %d3[3, 0] : !descriptor
  %d5 = llvm.insertvalue %n1, %d4[3, 1] : !descriptor
  %d6 = llvm.insertvalue %new0, %d5[4, 0] : !descriptor
  %d7 = llvm.insertvalue %new1, %d6[4, 1] : !descriptor
  llvm.return %d7 : !descriptor
}

// -----

// The offset does not move along the scaled strides.
// EXPECT: refuted

!view = memref<?x?xf32, strided<[?, ?], offset: ?>>
!descriptor = !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>

func.func @src(
    %m: !view, %o0: index, %o1: index, %n0: index, %n1: index, %s0: index, %s1: index
) -> !view {
  %r = memref.subview %m[%o0, %o1] [%n0, %n1] [%s0, %s1] : !view to !view
  return %r : !view
}

llvm.func @tgt(
    %allocated: !llvm.ptr, %aligned: !llvm.ptr, %offset: i64,
    %size0: i64, %size1: i64, %stride0: i64, %stride1: i64,
    %o0: i64, %o1: i64, %n0: i64, %n1: i64, %s0: i64, %s1: i64
) -> !descriptor {
  %new0 = llvm.mul %stride0, %s0 : i64
  %new1 = llvm.mul %stride1, %s1 : i64
  %down = llvm.mul %o0, %new0 : i64
  %across = llvm.mul %o1, %stride1 : i64
  %row = llvm.add %offset, %down : i64
  %start = llvm.add %row, %across : i64
  %d0 = llvm.mlir.poison : !descriptor
  %d1 = llvm.insertvalue %allocated, %d0[0] : !descriptor
  %d2 = llvm.insertvalue %aligned, %d1[1] : !descriptor
  %d3 = llvm.insertvalue %start, %d2[2] : !descriptor
  %d4 = llvm.insertvalue %n0, %d3[3, 0] : !descriptor
  %d5 = llvm.insertvalue %n1, %d4[3, 1] : !descriptor
  %d6 = llvm.insertvalue %new0, %d5[4, 0] : !descriptor
  %d7 = llvm.insertvalue %new1, %d6[4, 1] : !descriptor
  llvm.return %d7 : !descriptor
}
