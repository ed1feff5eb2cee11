func.func private @putchar(i32) -> i32 attributes {llvm.readnone}
func.func @f(%x: i32) -> i32 {
  %p = func.call @putchar(%x) : (i32) -> i32
  %m = memref.alloca() : memref<i32>
  memref.store %p, %m[] : memref<i32>
  return %x : i32
}
