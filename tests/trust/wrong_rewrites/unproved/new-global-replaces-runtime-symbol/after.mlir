memref.global @fmodf : memref<4xi32> = dense<0>
func.func @f(%x: f32, %y: f32) -> f32 {
  %r = arith.remf %x, %y : f32
  return %r : f32
}
