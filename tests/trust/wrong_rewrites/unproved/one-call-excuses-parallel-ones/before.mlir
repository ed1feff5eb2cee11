func.func private @e()

func.func @f(%b: i1) {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%c3 = arith.constant 3 : index
%z = arith.constant 0 : i32
%one = arith.constant 1 : i32
scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
%w = arith.cmpi eq, %i, %c0 : index
scf.if %w { func.call @e() : () -> () }
}
scf.for %j = %c0 to %c2 step %c1 {
func.call @e() : () -> ()
}
return
}
