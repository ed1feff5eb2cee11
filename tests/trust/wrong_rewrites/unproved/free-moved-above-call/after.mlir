func.func private @open() -> memref<4xi32>
func.func private @flush()
func.func @f() {
  %b = func.call @open() : () -> memref<4xi32>
  memref.dealloc %b : memref<4xi32>
  func.call @flush() : () -> ()
  return
}
