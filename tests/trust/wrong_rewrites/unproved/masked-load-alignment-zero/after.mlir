llvm.func @f(%m: !llvm.ptr) -> vector<4xf32> {
%p = llvm.getelementptr %m[1] : (!llvm.ptr) -> !llvm.ptr, f32
%k = llvm.mlir.constant(dense<true> : vector<4xi1>) : vector<4xi1>
%r = llvm.intr.masked.load %p, %k {alignment = 0 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
llvm.return %r : vector<4xf32>
}
