func.func private @e(memref<?xi32>) -> memref<?xi32> attributes {llvm.emit_c_interface}
func.func @f(%m: memref<?xi32>) -> i32 {
  %c = arith.constant 0 : index
  %r = call @e(%m) : (memref<?xi32>) -> memref<?xi32>
  %v = memref.load %r[%c] : memref<?xi32>
  return %v : i32
}
