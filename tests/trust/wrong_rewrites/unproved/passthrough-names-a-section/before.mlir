func.func private @ext(i64) -> i64
func.func @k(%x: i64) -> i64 {
 %r = func.call @ext(%x) : (i64) -> i64
 return %r : i64
}
