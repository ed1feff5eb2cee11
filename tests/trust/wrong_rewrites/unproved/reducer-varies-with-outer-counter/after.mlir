func.func @f(%n: index, %x: i32, %m: memref<?xi32>) {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%z = arith.constant 0 : i32
%o = arith.constant 1 : i32
scf.for %j = %c0 to %n step %c1 {
%first = arith.cmpi eq, %j, %c0 : index
%r = scf.parallel (%i) = (%c0) to (%c2) step (%c1) init(%z) -> i32 {
scf.reduce(%x : i32) {
^bb0(%p: i32, %q: i32):
%pl = arith.addi %p, %q : i32
%mi = arith.subi %p, %q : i32
%s = arith.select %first, %pl, %mi : i32
scf.reduce.return %s : i32}}
memref.store %r, %m[%j] : memref<?xi32>
}
return
}
