!0 = !transform.param<i64>
func.func @f(%x: i64) -> i64 {
  return %x : i64
}
%p = transform.param.constant 1 -> !0func.func @g() -> i64 {
  %c = arith.constant 2 : i64
  return %c : i64
}
