func.func private @e(index)
func.func @f(%k: index, %o: memref<?xi32>)  {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%z = arith.constant 0 : i32
%true = arith.constant true
%d = memref.dim %o, %c0 : memref<?xi32>
%w = arith.constant 1234567 : index
%ne = arith.cmpi eq, %d, %w : index
%a = memref.alloca() : memref<index>
%N = arith.constant 100000000 : index
%x = scf.if %ne -> index {
memref.store %k, %a[] : memref<index>
scf.parallel (%i) = (%c0) to (%N) step (%c1) {
%v = memref.load %a[] : memref<index>
%u = arith.addi %v, %c1 : index
memref.store %u, %a[] : memref<index>
}
%l = memref.load %a[] : memref<index>
%y = arith.subi %l, %N : index
scf.yield %y : index
} else { scf.yield %k : index }
func.call @e(%x) : (index) -> ()
linalg.fill ins(%z: i32) outs(%o: memref<?xi32>)
return
}
