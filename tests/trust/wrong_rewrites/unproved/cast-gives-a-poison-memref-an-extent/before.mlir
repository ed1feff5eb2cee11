func.func @f(%c: i1) -> i1 {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%v = arith.constant 1 : i32
%z = arith.constant 0 : i32
%false = arith.constant false
scf.if %c {
%w = memref.alloca() {alignment = 64} : memref<8xi32>
%s = memref.subview %w[1][%c0][1] : memref<8xi32> to memref<?xi32, strided<[1], offset: 1>>
%p = memref.assume_alignment %s, 64 : memref<?xi32, strided<[1], offset: 1>>
%q = memref.cast %p : memref<?xi32, strided<[1], offset: 1>> to memref<4xi32, strided<[1], offset: 1>>
%q2 = scf.execute_region -> memref<4xi32, strided<[1], offset: 1>> no_inline { scf.yield %q : memref<4xi32, strided<[1], offset: 1>> }
%u = memref.cast %q2 : memref<4xi32, strided<[1], offset: 1>> to memref<?xi32, strided<[1], offset: 1>>
%u2 = scf.execute_region -> memref<?xi32, strided<[1], offset: 1>> no_inline { scf.yield %u : memref<?xi32, strided<[1], offset: 1>> }
%a = memref.alloca() : memref<0xi32>
memref.copy %u2, %a : memref<?xi32, strided<[1], offset: 1>> to memref<0xi32>
}
return %c : i1
}
