func.func private @e(index)
func.func @f(%n: index, %o: memref<?xi32>) {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%c4 = arith.constant 4 : index
%z = arith.constant 0 : i32
%one = arith.constant 1 : i32
%d = memref.dim %o, %c0 : memref<?xi32>
func.call @e(%d) : (index) -> ()
linalg.fill ins(%one : i32) outs(%o : memref<?xi32>)
return
}
