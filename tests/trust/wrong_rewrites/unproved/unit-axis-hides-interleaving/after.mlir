func.func private @g(index)
func.func @f(%n: index) {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
scf.parallel (%u, %i) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
scf.for %j = %c0 to %n step %c1 {
func.call @g(%j) : (index) -> ()
}
}
return
}
