func.func @f(%a: memref<i32> {llvm.noalias}, %b: memref<i32>) -> i32 {
  %v = arith.constant 5 : i32
  %x = memref.load %b[] : memref<i32>
  memref.store %v, %a[] : memref<i32>
  %y = memref.load %b[] : memref<i32>
  %r = arith.subi %y, %x : i32
  return %r : i32
}
