func.func @a(%x: i64) -> i64 { %c = arith.constant 1 : i64
 return %c : i64 }
func.func @b(%x: i64) -> i64 { %c = arith.constant 2 : i64
 return %c : i64 }
func.func private @".text"(i64) -> i64
func.func @k(%x: i64) -> i64 { %r = func.call @".text"(%x) : (i64) -> i64
 return %r : i64 }
