func.func private @free(!llvm.ptr) attributes {llvm.emit_c_interface}
func.func @g(%p: !llvm.ptr) {
 func.call @free(%p) : (!llvm.ptr) -> ()
 return
}
func.func @k(%x: i64) -> i64 {
 %m = memref.alloc() : memref<i64>
 memref.store %x, %m[] : memref<i64>
 %r = memref.load %m[] : memref<i64>
 memref.dealloc %m : memref<i64>
 return %r : i64
}
