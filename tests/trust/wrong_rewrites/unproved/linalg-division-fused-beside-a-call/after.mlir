func.func private @e(index)
func.func @f(%k: i32) -> i32 {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%z = arith.constant 0 : i32
%big = arith.constant 100 : i32
%o = memref.alloc() : memref<2xi32>
linalg.generic {indexing_maps=[affine_map<(i)->(i)>],iterator_types=["parallel"]} outs(%o: memref<2xi32>) {
^bb0(%x: i32):
%i = linalg.index 0 : index
%f = arith.cmpi eq, %i, %c0 : index
scf.if %f {
func.call @e(%c0) : (index) -> ()
}
%q = arith.divui %big, %k : i32
linalg.yield %q : i32
}
%res = memref.load %o[%c1] : memref<2xi32>
memref.dealloc %o : memref<2xi32>
return %res : i32
}
