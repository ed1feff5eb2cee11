memref.global constant @c : memref<2x3xi32>
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %g = memref.get_global @c : memref<2x3xi32>
  %v = memref.load %g[%c1, %c0] : memref<2x3xi32>
  return %v : i32
}
