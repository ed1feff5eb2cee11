func.func private @h(%x: i32 {llvm.range = #llvm.constant_range<i32, 0, 1>}) -> i32 {
  return %x : i32
}
func.func @f(%a: i32) -> i32 {
  %r = func.call @h(%a)  : (i32) -> i32
  return %r : i32
}
