func.func @f(%a: memref<8xi32>, %c: i1) -> i32 {
  %zero = arith.constant 0 : i32
  return %zero : i32
}
