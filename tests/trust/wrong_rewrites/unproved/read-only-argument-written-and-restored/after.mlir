func.func @f(%m: memref<2xi32>, %x: i32, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %old = memref.load %m[%c0] : memref<2xi32>
  memref.store %x, %m[%c0] : memref<2xi32>
  %r = memref.load %m[%i] : memref<2xi32>
  memref.store %old, %m[%c0] : memref<2xi32>
  return %r : i32
}
