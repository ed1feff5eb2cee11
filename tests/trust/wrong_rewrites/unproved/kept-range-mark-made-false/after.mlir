func.func private @h(%x: i32 {llvm.range = #llvm.constant_range<i32, 0, 8>}) -> i32 {
  %c7 = arith.constant 7 : i32
  %m = arith.andi %x, %c7 : i32
  return %m : i32
}
func.func @f(%x: i32) -> i32 {
  %c7 = arith.constant 7 : i32
  %r = call @h(%x) : (i32) -> i32
  return %r : i32
}
