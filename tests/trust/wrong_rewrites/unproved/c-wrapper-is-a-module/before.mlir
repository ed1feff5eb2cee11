func.func @f(%a: i32) -> i32 attributes {llvm.emit_c_interface} {
  return %a : i32
}
