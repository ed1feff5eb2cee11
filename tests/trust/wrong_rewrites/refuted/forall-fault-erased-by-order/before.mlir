func.func @f() -> tensor<2x2xi32> {
  %one = arith.constant 1 : i32
  %r = tensor.splat %one : tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
