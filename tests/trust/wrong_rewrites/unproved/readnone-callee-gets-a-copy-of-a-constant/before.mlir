memref.global "private" constant @c : memref<i64> = dense<42>
func.func private @e(memref<i64>) -> i64 attributes {llvm.readnone}
func.func @f() -> i64 {
  %m = memref.get_global @c : memref<i64>
  %v = call @e(%m) : (memref<i64>) -> i64
  return %v : i64
}
