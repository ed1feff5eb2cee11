func.func private @use(memref<16xf32>)
func.func @f(%x: f32) {
  %m = memref.alloc() : memref<16xf32>
  linalg.fill ins(%x : f32) outs(%m : memref<16xf32>)
  func.call @use(%m) : (memref<16xf32>) -> ()
  memref.dealloc %m : memref<16xf32>
  return
}
