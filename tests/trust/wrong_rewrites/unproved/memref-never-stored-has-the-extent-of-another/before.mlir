func.func @f(%c: i1) -> i1 {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%v = arith.constant 1 : i32
%z = arith.constant 0 : i32
%false = arith.constant false
scf.if %c {
%t = memref.alloc() : memref<100000xmemref<?xi32>>
%b = memref.alloca(%c2) : memref<?xi32>
memref.store %b, %t[%c0] : memref<100000xmemref<?xi32>>
%u = memref.load %t[%c1] : memref<100000xmemref<?xi32>>
%a = memref.alloca() : memref<0xi32>
memref.copy %u, %a : memref<?xi32> to memref<0xi32>
}
return %c : i1
}
