func.func @f(%x: index) -> i32 {
  %t = arith.constant dense<[10, 20, 30, 40]> : tensor<4xi32>
  %r = arith.constant 10 : i32
  return %r : i32
}
