func.func @f(%v: i32) -> tensor<4xi32> {
%t = tensor.splat %v : tensor<4xi32>
return %t : tensor<4xi32>
}
