func.func private @printMemrefI32(memref<*xi32>) attributes {llvm.emit_c_interface}
func.func @k(%x: i32) {
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %u = memref.cast %m : memref<i32> to memref<*xi32>
  call @printMemrefI32(%u) : (memref<*xi32>) -> ()
  return
}
func.func private @ciface_printMemrefI32() {
  return
}
