llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @f(%n: i32, %v: i8) -> i8 {
  %i = llvm.mlir.constant(1 : index) : i32
  %k = llvm.mlir.constant(-4294967296 : i64) : i64
  %w = llvm.sext %n : i32 to i64
  %size = llvm.add %w, %k : i64
  %p = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %0 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i32, array<1 x i32>, array<1 x i32>)>
  %2 = llvm.insertvalue %p, %0[1] : !llvm.struct<(ptr, ptr, i32, array<1 x i32>, array<1 x i32>)>
  %4 = llvm.insertvalue %n, %2[3, 0] : !llvm.struct<(ptr, ptr, i32, array<1 x i32>, array<1 x i32>)>
  llvm.store %v, %p : i8, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i8
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  llvm.return %r : i8
}
