func.func private @h(%m: memref<i64, strided<[], offset: ?>>) {
 %x = memref.load %m[] : memref<i64, strided<[], offset: ?>>
 %z = arith.constant 0 : i64
 %five = arith.constant 5 : i64
 %c = arith.cmpi eq, %x, %z : i64
 scf.if %c {
  memref.store %five, %m[] : memref<i64, strided<[], offset: ?>>
  linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = [], library_call = "h"} outs(%m : memref<i64, strided<[], offset: ?>>) {
  ^bb0(%y: i64):
   %r = arith.addi %y, %y : i64
   linalg.yield %r : i64
  }
 } else {
  %r = arith.addi %x, %x : i64
  memref.store %r, %m[] : memref<i64, strided<[], offset: ?>>
 }
 return
}
func.func @k(%c: i64) -> i64 {
 %m = memref.alloca() : memref<i64>
 %z = arith.constant 0 : i64
 memref.store %z, %m[] : memref<i64>
 %v = memref.cast %m : memref<i64> to memref<i64, strided<[], offset: ?>>
 call @h(%v) : (memref<i64, strided<[], offset: ?>>) -> ()
 %r = memref.load %m[] : memref<i64>
 return %r : i64
}
