func.func private @e(index)
func.func @f(%k: index) {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%c4 = arith.constant 4 : index
%z = arith.constant 0 : i32
%one = arith.constant 1 : i32
%o = memref.alloc() : memref<2xi32>
linalg.generic {indexing_maps=[affine_map<(i)->(i)>],iterator_types=["parallel"]} outs(%o: memref<2xi32>) {
^bb0(%x: i32):
%i = linalg.index 0 : index
%f = arith.cmpi eq, %i, %c0 : index
%a = arith.select %f, %c0, %k : index
func.call @e(%a) : (index) -> ()
%ok = arith.cmpi eq, %k, %c4 : index
cf.assert %ok, "k"
linalg.yield %z : i32
}
memref.dealloc %o : memref<2xi32>
return
}
