func.func @f(%t: tensor<8xi32>, %n: index, %i: index) -> i32 {
  %s = tensor.extract_slice %t[1] [%n] [2] : tensor<8xi32> to tensor<?xi32>
  %v = tensor.extract %s[%i] : tensor<?xi32>
  return %v : i32
}
