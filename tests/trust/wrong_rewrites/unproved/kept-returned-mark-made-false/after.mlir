func.func private @h(%x: i32 {llvm.returned}) -> i32 {
  %s = arith.addi %x, %x : i32
  return %s : i32
}
func.func @f(%x: i32) -> i32 {
  %r = call @h(%x) : (i32) -> i32
  return %r : i32
}
