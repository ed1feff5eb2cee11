func.func private @g(index)
func.func @f(%n: index) {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%x = memref.alloc() : memref<2xindex>
linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%x : memref<2xindex>) {
^bb0(%e: index):
%k = linalg.index 0 : index
func.call @g(%c0) : (index) -> ()
func.call @g(%c1) : (index) -> ()
linalg.yield %c0 : index
}
return
}
