module attributes {dlti.dl_spec = #dlti.dl_spec<i64 = dense<64> : vector<2xi64>, "dlti.mangling_mode" = "e-E">} {
llvm.func @k(%a: i64) -> i64 {
 %r = llvm.mlir.constant(5 : i64) : i64
 llvm.return %r : i64
}}
