func.func private @e(index)
func.func @f(%n: index) -> i32 {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c4 = arith.constant 4 : index
%zero = arith.constant 0 : i32
%one = arith.constant 1 : i32
%two = arith.constant 2 : i32
%r = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init (%zero) -> i32 {

scf.reduce(%one : i32) {
^bb0(%a: i32, %b: i32):
%ok = arith.cmpi eq, %b, %one : i32
cf.assert %ok, "b is not 1"
%s = arith.addi %a, %b overflow<nsw> : i32
scf.reduce.return %s : i32
}
}
return %r : i32
}
