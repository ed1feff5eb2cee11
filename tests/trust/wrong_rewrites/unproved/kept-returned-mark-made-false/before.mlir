func.func private @h(%x: i32 {llvm.returned}) -> i32 {
  return %x : i32
}
func.func @f(%x: i32) -> i32 {
  %r = call @h(%x) : (i32) -> i32
  %s = arith.addi %r, %r : i32
  return %s : i32
}
