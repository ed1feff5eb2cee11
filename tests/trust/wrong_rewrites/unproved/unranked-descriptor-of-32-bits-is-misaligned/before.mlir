func.func private @e(memref<*xi32>)
func.func @f(%a: memref<4xi32>) {
  %u = memref.cast %a : memref<4xi32> to memref<*xi32>
  call @e(%u) : (memref<*xi32>) -> ()
  return
}
