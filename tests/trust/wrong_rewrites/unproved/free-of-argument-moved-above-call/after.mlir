func.func private @flush()
func.func @f(%b: memref<4xi32>) {
  memref.dealloc %b : memref<4xi32>
  func.call @flush() : () -> ()
  return
}
