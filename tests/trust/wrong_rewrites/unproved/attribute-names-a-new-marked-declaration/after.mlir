func.func private @_mlir_apfloat_add(i32, i64, i64) -> i64 attributes {passthrough = ["noreturn"]}
func.func @k(%x: i64) -> i64 attributes {note = @_mlir_apfloat_add} {
 %t = arith.trunci %x : i64 to i32
 %f = arith.bitcast %t : i32 to f32
 %g = arith.addf %f, %f : f32
 %i = arith.bitcast %g : f32 to i32
 %r = arith.extui %i : i32 to i64
 return %r : i64
}
