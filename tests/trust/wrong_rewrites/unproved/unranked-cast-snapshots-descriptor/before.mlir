func.func private @e(memref<*xi64>, memref<*xi64>)
func.func @f(%a: memref<4xi64>, %b: memref<8xi64>) {
%u = memref.cast %a : memref<4xi64> to memref<*xi64>
%v = memref.cast %b : memref<8xi64> to memref<*xi64>
func.call @e(%u, %v) : (memref<*xi64>, memref<*xi64>) -> ()
return
}
