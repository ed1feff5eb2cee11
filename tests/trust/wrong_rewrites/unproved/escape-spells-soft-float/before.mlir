func.func @k(%x: i64) -> i64 attributes {target_features = #llvm.target_features<["+\73oft-float"]>} {
 %f = arith.bitcast %x : i64 to f64
 %a = math.absf %f : f64
 %r = arith.bitcast %a : f64 to i64
 return %r : i64
}
