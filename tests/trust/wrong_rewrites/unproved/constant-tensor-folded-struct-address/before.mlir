func.func @f() -> i8 {
  %t = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]> : tensor<16xi8>
  %m = bufferization.to_buffer %t read_only : tensor<16xi8> to memref<16xi8>
  %a = memref.extract_aligned_pointer_as_index %m : memref<16xi8> -> index
  %n = arith.index_cast %a : index to i64
  %p = llvm.inttoptr %n : i64 to !llvm.ptr
  %q = llvm.getelementptr %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %v = llvm.load %q : !llvm.ptr -> i8
  return %v : i8
}
