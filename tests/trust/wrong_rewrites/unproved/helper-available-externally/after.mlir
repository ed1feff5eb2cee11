func.func private @toupper(%x: i32) -> i32 attributes {llvm.linkage = #llvm.linkage<available_externally>} {
  return %x : i32
}
func.func @f(%x: i32) -> i32 {
  %r = call @toupper(%x) : (i32) -> i32
  return %r : i32
}
