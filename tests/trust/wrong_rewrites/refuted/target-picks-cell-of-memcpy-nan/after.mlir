llvm.func @f(%p: !llvm.ptr, %q: !llvm.ptr) {
 %n = llvm.mlir.constant(4 : i64) : i64
%v = llvm.load %q {alignment = 1} : !llvm.ptr -> f32
 %z = llvm.mlir.constant(0x7FC00000 : f32) : f32
 %c = llvm.fcmp "uno" %v, %v : f32
 %k = llvm.select %c, %z, %v : i1, f32
 llvm.store %k, %p {alignment = 1} : f32, !llvm.ptr
 llvm.return }
