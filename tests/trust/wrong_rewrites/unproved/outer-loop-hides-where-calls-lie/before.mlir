func.func private @g(index)
func.func @f(%n: index) {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
scf.for %o = %c0 to %c2 step %c1 {
scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
func.call @g(%c0) : (index) -> ()
func.call @g(%c1) : (index) -> ()
}
scf.for %i = %c0 to %c2 step %c1 {
func.call @g(%c0) : (index) -> ()
func.call @g(%c1) : (index) -> ()
}
}
return
}
