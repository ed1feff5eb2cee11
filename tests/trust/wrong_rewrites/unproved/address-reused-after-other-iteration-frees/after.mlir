func.func @f(%m: memref<i32>, %n: index) {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%z = arith.constant 0 : i32
%o = arith.constant 1 : i32
%true = arith.constant true
%a = memref.alloc() : memref<5000xi32>
scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
%last = arith.cmpi eq, %i, %c1 : index
scf.if %last {
memref.dealloc %a : memref<5000xi32>
} else {
// Idle work, so that the other iteration gets ahead.
%idle = memref.alloca() : memref<index>
scf.for %j = %c0 to %n step %c1 { memref.store %j, %idle[] : memref<index> }
%pa = memref.extract_aligned_pointer_as_index %a : memref<5000xi32> -> index
%x = memref.alloc() : memref<5000xi32>
%px = memref.extract_aligned_pointer_as_index %x : memref<5000xi32> -> index
%k = arith.cmpi eq, %pa, %px : index
%ke = arith.extui %k : i1 to i32
memref.store %ke, %m[] : memref<i32>
memref.dealloc %x : memref<5000xi32>
}
}
return
}
