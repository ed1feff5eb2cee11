func.func private @e(index)
func.func @f(%k: index) -> tensor<?xi32> {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%z = arith.constant 0 : i32
%true = arith.constant true
func.call @e(%k) : (index) -> ()
%t = tensor.splat %z[%c1] : tensor<?xi32>
return %t : tensor<?xi32>
}
