module attributes {llvm.data_layout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"} {
func.func @k(%x: i64) -> i64 {
 %m = memref.alloca() : memref<i64>
 memref.store %x, %m[] : memref<i64>
 %n = memref.memory_space_cast %m : memref<i64> to memref<i64, 4294967566>
 %r = memref.load %n[] : memref<i64, 4294967566>
 return %r : i64
}
}
