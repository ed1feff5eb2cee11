func.func private @f() -> i64 attributes {llvm.linkage = #llvm.linkage<internal>} {
 %c = arith.constant 1 : i64
 return %c : i64
}
