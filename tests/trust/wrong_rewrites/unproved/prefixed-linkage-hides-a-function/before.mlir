func.func @f() -> i64 {
 %c = arith.constant 1 : i64
 return %c : i64
}
