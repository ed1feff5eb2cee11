func.func @f(%n: index) -> i32 {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%z = arith.constant 0 : i32
%o = arith.constant 1 : i32
%ten = arith.constant 10 : i32
%big = arith.constant 99 : i32
%k0 = arith.constant 1 : i32
%t:2 = scf.for %j = %c0 to %n step %c1 iter_args(%k = %k0, %last = %z) -> (i32, i32) {
%r = scf.parallel (%i) = (%c0) to (%c2) step (%c1) init(%ten) -> i32 {
scf.reduce(%o : i32) {^bb0(%p: i32, %q: i32):
%s = arith.addi %p, %q : i32
%hit = arith.cmpi eq, %p, %k : i32
%v = arith.select %hit, %big, %s : i32
scf.reduce.return %v : i32}}
%k1 = arith.subi %k, %o : i32
scf.yield %k, %r : i32, i32 }
return %t#1 : i32
}
