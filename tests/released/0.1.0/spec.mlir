func.func @src(%a: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %positive = arith.cmpi sge, %a, %c0 : i8
  cf.assert %positive, "precondition"
  %r = arith.maxsi %a, %c0 : i8
  return %r : i8
}
func.func @tgt(%a: i8) -> i8 {
  return %a : i8
}

// -----

// EXPECT: refuted
// OPTIONS: --strict-float --seed 3
func.func @src(%a: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = arith.addf %a, %zero : f32
  return %r : f32
}
func.func @tgt(%a: f32) -> f32 {
  return %a : f32
}
