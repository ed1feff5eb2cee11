func.func @f(%x: i64) -> (i32, i64) attributes {llvm.emit_c_interface} {
 %c = arith.constant 1 : i32
 return %c, %x : i32, i64
}
