// The input of strided-metadata-pointer-skips-view-shift.mlir, compiled correctly.
// Report: https://github.com/llvm/llvm-project/pull/167615
// The verdict is model-labelled.
// EXPECT: proved

func.func @src(%pool: memref<48xi8>) -> index {
  %shift = arith.constant 24 : index
  %window = memref.view %pool[%shift][] : memref<48xi8> to memref<3xi32>
  %start = memref.extract_aligned_pointer_as_index %pool : memref<48xi8> -> index
  %inner = memref.extract_aligned_pointer_as_index %window : memref<3xi32> -> index
  %gap = arith.subi %inner, %start : index
  return %gap : index
}

func.func @tgt(%arg0: memref<48xi8>) -> index {
  %c24 = arith.constant 24 : index
  %view = memref.view %arg0[%c24][] : memref<48xi8> to memref<3xi32>
  %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<48xi8> -> index
  %intptr_0 = memref.extract_aligned_pointer_as_index %view : memref<3xi32> -> index
  %0 = arith.subi %intptr_0, %intptr : index
  return %0 : index
}
