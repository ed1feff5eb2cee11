func.func private @fabsf(f32) -> f32 attributes {passthrough = ["noreturn"]}
func.func @f(%a: f32) -> f32 {
  %r = func.call @fabsf(%a) : (f32) -> f32
  return %r : f32
}
