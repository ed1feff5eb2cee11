memref.global "nested" @g : memref<1xi64> = dense_resource<
 transform.a> {sym_visibility = "public"}
func.func @k(%a: i64) -> i64 { return %a : i64 }
{-# dialect_resources: { builtin: { transform.a: "0x080000000100000000000000", transform.b: "0x080000000200000000000000" } } #-}
