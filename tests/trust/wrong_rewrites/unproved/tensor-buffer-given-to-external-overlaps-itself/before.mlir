func.func private @e(tensor<4xi32>)
func.func @f(%v: i32) {
%t = tensor.splat %v : tensor<4xi32>
call @e(%t) : (tensor<4xi32>) -> ()
return
}
