func.func @f(%a: i32, %b: i32) -> i32 attributes {llvm.emit_c_interface} {
%r = arith.subi %a, %b : i32
return %r : i32
}
