func.func private @sinf(f32) -> f32 attributes {llvm.emit_c_interface}
func.func @f(%x: f32) -> f32 {
  %r = call @sinf(%x) : (f32) -> f32
  return %r : f32
}
