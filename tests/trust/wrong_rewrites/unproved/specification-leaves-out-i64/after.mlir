module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {
llvm.func @k(%a: i64) -> i64 {
 %r = llvm.mlir.constant(8 : i64) : i64
 llvm.return %r : i64
}}
