func.func @f(%n: index) -> i1 {
  %a = memref.alloca() : memref<0xf32>
  %b = memref.alloca() : memref<0xf32>
  %p = memref.extract_aligned_pointer_as_index %a : memref<0xf32> -> index
  %q = memref.extract_aligned_pointer_as_index %b : memref<0xf32> -> index
  %r = arith.cmpi eq, %p, %q : index
  return %r : i1
}
