module attributes {dlti.dl_spec = #dlti.dl_spec<i64 = dense<64> : vector<2xi64>, "dlti.mangling_mode" = "e-E">} {
llvm.func @k(%a: i64) -> i64 {
 %c = llvm.mlir.constant(5 : i64) : i64
 %v = llvm.bitcast %c : i64 to vector<2xi32>
 %z = llvm.mlir.constant(0:i32) : i32
 %e = llvm.extractelement %v[%z : i32] : vector<2xi32>
 %r = llvm.zext %e : i32 to i64
 llvm.return %r : i64
}}
