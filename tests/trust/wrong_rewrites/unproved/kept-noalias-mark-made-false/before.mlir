func.func @f(%a: memref<i32> {llvm.noalias}, %b: memref<i32>) -> i32 {
  %v = arith.constant 5 : i32
  %x = memref.load %b[] : memref<i32>
  %p = memref.extract_aligned_pointer_as_index %a : memref<i32> -> index
  %q = memref.extract_aligned_pointer_as_index %b : memref<i32> -> index
  %same = arith.cmpi eq, %p, %q : index
  scf.if %same {
    memref.store %v, %b[] : memref<i32>
  } else {
    memref.store %v, %a[] : memref<i32>
  }
  %y = memref.load %b[] : memref<i32>
  %r = arith.subi %y, %x : i32
  return %r : i32
}
