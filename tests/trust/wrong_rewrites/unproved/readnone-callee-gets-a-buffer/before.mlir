func.func private @e(tensor<1xi32>) -> i32 attributes {llvm.readnone}
func.func @f(%x: i32) -> i32 {
  %t = tensor.from_elements %x : tensor<1xi32>
  %r = call @e(%t) : (tensor<1xi32>) -> i32
  return %r : i32
}
