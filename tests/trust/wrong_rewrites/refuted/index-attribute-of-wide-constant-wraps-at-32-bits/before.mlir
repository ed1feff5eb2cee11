func.func @f(%x: index) -> i64 { %z = arith.constant 0 : i64
 return %z : i64 }
