func.func private @h(%x: i64) -> i64 {
 %c = arith.constant 1 : i64
 return %c : i64
}
func.func @g() -> i64 {
 %c = arith.constant 1 : i64
 %r = call @h(%c) : (i64) -> i64
 return %r : i64
}
func.func @k(%x: i64) -> i64 {
 %r = "emitc.constant"() <{value = #emitc.opaque<"h(5)">}> : () -> i64
 return %r : i64
}
