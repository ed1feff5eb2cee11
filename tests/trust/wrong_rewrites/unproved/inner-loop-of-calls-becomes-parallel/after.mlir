func.func private @e(index)

func.func @f() {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%c3 = arith.constant 3 : index
%z = arith.constant 0 : i32
%one = arith.constant 1 : i32
%o = memref.alloc() : memref<2xi32>
linalg.generic {indexing_maps = [affine_map<(d) -> (d)>], iterator_types = ["parallel"]} outs(%o : memref<2xi32>) {
^bb0(%x: i32):
%i = linalg.index 0 : index
scf.parallel (%j) = (%c0) to (%c2) step (%c1) {
func.call @e(%i) : (index) -> ()
}
linalg.yield %z : i32
}
return
}
