llvm.func @f(%x: i32) -> i64 { %z = llvm.mlir.constant(4294967296 : index) : i64
 llvm.return %z : i64 }
