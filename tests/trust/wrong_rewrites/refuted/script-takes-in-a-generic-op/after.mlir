module attributes {transform.with_named_sequence} {
func.func @f(%x: f32) -> f32 {
  %v = math.tanh %x : f32
  return %v : f32
}
transform.named_sequence private @s(!transform.any_op {transform.readonly})
"func.func" // note
() <{sym_name = "g", function_type = (f32) -> f32}> ({
^bb0(%x: f32):
  %n = arith.negf %x : f32
  "func.return"(%n) : (f32) -> ()
}) : () -> ()
}
