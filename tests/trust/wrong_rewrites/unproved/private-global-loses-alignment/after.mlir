memref.global "private" @g : memref<4xf32> = dense<1.0>
func.func private @ext(memref<4xf32>)
func.func @f() {
  %m = memref.get_global @g : memref<4xf32>
  call @ext(%m) : (memref<4xf32>) -> ()
  return
}
