func.func private @e(memref<i64>) -> i64 attributes {llvm.bareptr}
func.func @f(%m: memref<i64>) -> i64 {
  %v = call @e(%m) : (memref<i64>) -> i64
  return %v : i64
}
