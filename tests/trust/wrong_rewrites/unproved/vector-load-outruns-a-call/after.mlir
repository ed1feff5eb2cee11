func.func private @e(index)
func.func @f(%k: index) -> i32 {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%c4 = arith.constant 4 : index
%z = arith.constant 0 : i32
%one = arith.constant 1 : i32
%nz = arith.cmpi ne, %k, %c2 : index
cf.assert %nz, "k is 2"
%t = memref.alloc() : memref<8xi32>
linalg.fill ins(%one : i32) outs(%t : memref<8xi32>)
%o = memref.alloc() : memref<2xi32>
linalg.generic {indexing_maps=[affine_map<(i)->(i)>],iterator_types=["parallel"]} outs(%o: memref<2xi32>) {
^bb0(%x: i32):
%i = linalg.index 0 : index
%f = arith.cmpi eq, %i, %c1 : index
%r = scf.if %f -> i32 {
%v = vector.load %t[%k] : memref<8xi32>, vector<2xi32>
%q = vector.extract %v[0] : i32 from vector<2xi32>
scf.yield %q : i32
} else {
scf.yield %one : i32
}
func.call @e(%i) : (index) -> ()
%ok = arith.cmpi ult, %k, %c4 : index
cf.assert %ok, "k"
linalg.yield %r : i32
}
%res = memref.load %o[%c1] : memref<2xi32>
memref.dealloc %o : memref<2xi32>
memref.dealloc %t : memref<8xi32>
return %res : i32
}
