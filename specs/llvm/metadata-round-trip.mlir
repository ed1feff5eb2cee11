// Taking a memref apart and putting it together again keeps each field of its descriptor.
// EXPECT: proved

!view = memref<?x?xf32, strided<[?, ?], offset: ?>>
!descriptor = !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>

func.func @src(%m: !view) -> !view {
  %base, %offset, %size0, %size1, %stride0, %stride1 = memref.extract_strided_metadata %m
      : !view -> memref<f32>, index, index, index, index, index
  %r = memref.reinterpret_cast %base
      to offset: [%offset], sizes: [%size0, %size1], strides: [%stride0, %stride1]
      : memref<f32> to !view
  return %r : !view
}

llvm.func @tgt(
    %allocated: !llvm.ptr, %aligned: !llvm.ptr, %offset: i64,
    %size0: i64, %size1: i64, %stride0: i64, %stride1: i64
) -> !descriptor {
  %d0 = llvm.mlir.poison : !descriptor
  %d1 = llvm.insertvalue %allocated, %d0[0] : !descriptor
  %d2 = llvm.insertvalue %aligned, %d1[1] : !descriptor
  %d3 = llvm.insertvalue %offset, %d2[2] : !descriptor
  %d4 = llvm.insertvalue %size0, %d3[3, 0] : !descriptor
  %d5 = llvm.insertvalue %size1, %d4[3, 1] : !descriptor
  %d6 = llvm.insertvalue %stride0, %d5[4, 0] : !descriptor
  %d7 = llvm.insertvalue %stride1, %d6[4, 1] : !descriptor
  llvm.return %d7 : !descriptor
}

// -----

// The aligned pointer cannot stand for the allocated one, by which the caller frees the buffer.
// EXPECT: refuted

!view = memref<?x?xf32, strided<[?, ?], offset: ?>>
!descriptor = !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>

func.func @src(%m: !view) -> !view {
  %base, %offset, %size0, %size1, %stride0, %stride1 = memref.extract_strided_metadata %m
      : !view -> memref<f32>, index, index, index, index, index
  %r = memref.reinterpret_cast %base
      to offset: [%offset], sizes: [%size0, %size1], strides: [%stride0, %stride1]
      : memref<f32> to !view
  return %r : !view
}

llvm.func @tgt(
    %allocated: !llvm.ptr, %aligned: !llvm.ptr, %offset: i64,
    %size0: i64, %size1: i64, %stride0: i64, %stride1: i64
) -> !descriptor {
  %d0 = llvm.mlir.poison : !descriptor
  %d1 = llvm.insertvalue %aligned, %d0[0] : !descriptor
  %d2 = llvm.insertvalue %aligned, %d1[1] : !descriptor
  %d3 = llvm.insertvalue %offset, %d2[2] : !descriptor
  %d4 = llvm.insertvalue %size0, %d3[3, 0] : !descriptor
  %d5 = llvm.insertvalue %size1, %d4[3, 1] : !descriptor
  %d6 = llvm.insertvalue %stride0, %d5[4, 0] : !descriptor
  %d7 = llvm.insertvalue %stride1, %d6[4, 1] : !descriptor
  llvm.return %d7 : !descriptor
}
