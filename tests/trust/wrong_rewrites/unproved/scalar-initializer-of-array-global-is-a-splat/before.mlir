memref.global "private" constant @g : memref<2xi32> = dense<7>
func.func @f() -> i32 {
  %g = memref.get_global @g : memref<2xi32>
  %c = arith.constant 1 : index
  %v = memref.load %g[%c] : memref<2xi32>
  return %v : i32
}
