memref.global constant @"g result 0" : memref<1xi32>
func.func private @g() -> i32
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.get_global @"g result 0" : memref<1xi32>
  %x = memref.load %m[%c0] : memref<1xi32>
  %y = call @g() : () -> i32
  return %x : i32
}
