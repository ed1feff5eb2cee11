func.func @f(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 4294967296 : index
  %m = memref.alloc(%n, %n) : memref<2x?x?xi32>
  memref.store %x, %m[%c0, %c0, %c0] : memref<2x?x?xi32>
  memref.store %y, %m[%c1, %c0, %c0] : memref<2x?x?xi32>
  %r = memref.load %m[%c0, %c0, %c0] : memref<2x?x?xi32>
  memref.dealloc %m : memref<2x?x?xi32>
  return %r : i32
}
