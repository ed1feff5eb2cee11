llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @f(%n: i64) -> i64 {
  %z = llvm.mlir.constant(0 : i64) : i64
  %k = llvm.mlir.constant(64 : i64) : i64
  %size = llvm.add %n, %k : i64
  %p = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %ok = llvm.icmp "sge" %n, %z : i64
  llvm.cond_br %ok, ^d, ^e
^d:
  %0 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %2 = llvm.insertvalue %p, %0[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %4 = llvm.insertvalue %n, %2[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  llvm.br ^e
^e:
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  %m = llvm.intr.smax(%n, %z) : (i64, i64) -> i64
  llvm.return %n : i64
}
