func.func private @ext(memref<i32> {bufferization.access = "read"})
func.func @f(%x: i32) -> i32 {
  %b = memref.alloca() : memref<i32>
  memref.store %x, %b[] : memref<i32>
  func.call @ext(%b) : (memref<i32>) -> ()
  %v = memref.load %b[] : memref<i32>
  return %v : i32
}
