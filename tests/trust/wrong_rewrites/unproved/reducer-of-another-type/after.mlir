func.func private @e()
func.func private @ei(index)
func.func @f(%n: index, %x: f32, %y: f64) -> (f32, f64) {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%z = arith.constant 0 : i32
%o = arith.constant 1 : i32
%r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init(%x) -> f32 {
scf.reduce(%x : f32) {
^bb0(%a: f32, %b: f32):
%s = arith.addf %a, %b : f32
scf.reduce.return %s : f32
}
}
%q = scf.parallel (%i) = (%c0) to (%n) step (%c1) init(%y) -> f64 {
scf.reduce(%y : f64) {
^bb0(%a: f64, %b: f64):
%s = arith.addf %a, %b : f64
scf.reduce.return %s : f64
}
}
return %r, %q : f32, f64
}
