func.func private @e(memref<i64>) -> i64 attributes {llvm.readnone}
func.func @f() -> i64 {
  %m = memref.alloca() : memref<i64>
  %c = arith.constant 42 : i64
  memref.store %c, %m[] : memref<i64>
  %v = call @e(%m) : (memref<i64>) -> i64
  return %v : i64
}
