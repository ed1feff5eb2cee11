llvm.func @k(%x: i64) -> i64 attributes {passthrough = [["probe-stack", "probe"]]} {
 %n = llvm.mlir.constant(2000 : i64) : i64
 %p = llvm.alloca %n x i64 : (i64) -> !llvm.ptr
 %q = llvm.getelementptr %p[%x] : (!llvm.ptr, i64) -> !llvm.ptr, i64
 llvm.store %x, %q : i64, !llvm.ptr
 %s = llvm.getelementptr %p[5] : (!llvm.ptr) -> !llvm.ptr, i64
 %r = llvm.load %s : !llvm.ptr -> i64
 llvm.return %r : i64
}
llvm.func @probe() {
 llvm.intr.trap
 llvm.return
}
