module attributes {llvm.data_layout = "e-i64:64-i128:128-i256:256"} {
llvm.func @k(%a: i64) -> i64 {
 %r = llvm.mlir.constant(16 : i64) : i64
 llvm.return %r : i64
}}
