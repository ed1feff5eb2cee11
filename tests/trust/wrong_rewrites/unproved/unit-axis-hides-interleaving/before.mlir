func.func private @g(index)
func.func @f(%n: index) {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
scf.for %i = %c0 to %n step %c1 {
scf.for %j = %c0 to %n step %c1 {
func.call @g(%j) : (index) -> ()
}
}
return
}
