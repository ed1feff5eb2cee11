func.func private @printMemrefI32(memref<4xi32>)
func.func @f(%m: memref<4xi32>) {
  func.call @printMemrefI32(%m) : (memref<4xi32>) -> ()
  return
}
