llvm.func @memrefCopy(i64, !llvm.ptr, !llvm.ptr) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, will_return, no_unwind}
func.func @k(%x: i64) -> i64 {
 %z = arith.constant 0 : i64
 %c = arith.constant 0 : index
 %m = memref.alloca() : memref<4xi64>
 %n = memref.alloca() : memref<2xi64>
 %v = memref.subview %m[0][2][2] : memref<4xi64> to memref<2xi64, strided<[2]>>
 memref.store %x, %m[%c] : memref<4xi64>
 memref.store %z, %n[%c] : memref<2xi64>
 memref.copy %v, %n : memref<2xi64, strided<[2]>> to memref<2xi64>
 %r = memref.load %n[%c] : memref<2xi64>
 return %r : i64
}
