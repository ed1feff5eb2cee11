func.func @f(%a: i32) -> i32 attributes {passthrough = ["noreturn"]} {
  return %a : i32
}
