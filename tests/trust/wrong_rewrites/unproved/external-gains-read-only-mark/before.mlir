func.func private @ext(memref<i32>)
func.func @f(%x: i32) -> i32 {
  %b = memref.alloca() : memref<i32>
  memref.store %x, %b[] : memref<i32>
  func.call @ext(%b) : (memref<i32>) -> ()
  return %x : i32
}
