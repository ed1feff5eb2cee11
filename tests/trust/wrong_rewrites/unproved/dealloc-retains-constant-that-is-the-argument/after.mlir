memref.global "private" constant @g : memref<4xf32> = dense<1.0>
func.func @table() -> memref<4xf32> {
  %g = memref.get_global @g : memref<4xf32>
  return %g : memref<4xf32>
}
func.func @f(%a: memref<4xf32>) -> i1 {
  %t = arith.constant true
  %g = memref.get_global @g : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  %r = arith.constant false
  return %r : i1
}
