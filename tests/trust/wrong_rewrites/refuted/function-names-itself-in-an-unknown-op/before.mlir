func.func private @h(%x: i64) -> i64 {
 %z = arith.constant 0 : i64
 %one = arith.constant 1 : i64
 %c = arith.cmpi eq, %x, %z : i64
 cf.cond_br %c, ^a, ^b
^a:
 %r = "emitc.call_opaque"(%one) <{callee = "APPLY", args = [@h, 0 : index]}> : (i64) -> i64
 return %r : i64
^b:
 %q = arith.addi %x, %x : i64
 return %q : i64
}
func.func @k(%x: i64) -> i64 {
 %z = arith.constant 0 : i64
 %r = call @h(%z) : (i64) -> i64
 return %r : i64
}
