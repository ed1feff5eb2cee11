memref.global @g : memref<i32> = dense<0>
func.func private @e()
func.func @f(%n: index) {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%z = arith.constant 0 : i32
%o = arith.constant 1 : i32
%t = memref.alloca() : memref<2xi32>
linalg.generic {indexing_maps=[affine_map<(d)->(d)>],iterator_types=["parallel"]} outs(%t : memref<2xi32>) {^bb0(%a: i32):
%i = linalg.index 0 : index
%g = memref.get_global @g : memref<i32>
%f = arith.cmpi eq, %i, %c0 : index
scf.if %f {
%y = memref.load %g[] : memref<i32>
scf.for %j = %c0 to %n step %c1 {
}
} else {
func.call @e() : () -> ()
}
linalg.yield %o : i32}
return
}
