func.func @f(%x: f32) -> memref<f32, 3> {
  %m = memref.alloc() : memref<f32, 3>
  memref.store %x, %m[] : memref<f32, 3>
  return %m : memref<f32, 3>
}
