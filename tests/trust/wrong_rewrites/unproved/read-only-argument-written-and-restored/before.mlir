func.func @f(%t: tensor<2xi32> {bufferization.writable = false}, %x: i32, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %u = tensor.insert %x into %t[%c0] : tensor<2xi32>
  %r = tensor.extract %u[%i] : tensor<2xi32>
  return %r : i32
}
