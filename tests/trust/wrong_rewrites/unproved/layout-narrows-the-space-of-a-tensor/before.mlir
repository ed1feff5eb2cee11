module  {
func.func @k(%x: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %one = arith.constant 1 : i64
  %t = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<64xi64>
  %a = tensor.insert %x into %t[%c0] : tensor<64xi64>
  %b = tensor.insert %one into %a[%c32] : tensor<64xi64>
  %r = tensor.extract %b[%c0] : tensor<64xi64>
  return %r : i64
}
}
