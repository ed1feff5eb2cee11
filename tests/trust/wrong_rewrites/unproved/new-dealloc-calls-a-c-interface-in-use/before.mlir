func.func private @free(!llvm.ptr) attributes {llvm.emit_c_interface}
func.func @g(%p: !llvm.ptr) {
 func.call @free(%p) : (!llvm.ptr) -> ()
 return
}
func.func @k(%x: i64) -> i64 {
 return %x : i64
}
