func.func @f() -> i64 {
  %r = arith.constant 16 : i64
  return %r : i64
}
