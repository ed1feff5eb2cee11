func.func private @"__unnamed_1"(i64) -> i64
func.func @k(%x: i64) -> i64 { %r = func.call @"__unnamed_1"(%x) : (i64) -> i64
 return %r : i64 }
