func.func private @e(index)
func.func @f(%k: index)  {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%z = arith.constant 0 : i32
%true = arith.constant true
scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
func.call @e(%k) : (index) -> ()
}
return
}
