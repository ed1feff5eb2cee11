func.func @k(%x: i64) -> i64 { return %x : i64 }
