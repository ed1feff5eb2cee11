llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
func.func @f(%m: memref<i32>, %n: index) {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%z = arith.constant 0 : i32
%o = arith.constant 1 : i32
%s = llvm.mlir.constant(4096 : i64) : i64
%one = llvm.mlir.constant(1 : i64) : i64
%cell = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
llvm.store %o, %cell : i32, !llvm.ptr
%a = llvm.call @malloc(%s) : (i64) -> !llvm.ptr
llvm.store %cell, %a : !llvm.ptr, !llvm.ptr
%dd = memref.alloca() : memref<2xi32>
linalg.generic {indexing_maps=[affine_map<(d)->(d)>],iterator_types=["reduction"]} outs(%dd : memref<2xi32>) { ^bb0(%q: i32):
%i = linalg.index 0 : index
%last = arith.cmpi eq, %i, %c1 : index
scf.if %last {
llvm.call @free(%a) : (!llvm.ptr) -> ()
} else {
// Idle work, so that the other iteration gets ahead.
%idle = memref.alloca() : memref<index>
scf.for %j = %c0 to %n step %c1 { memref.store %j, %idle[] : memref<index> }
%p = llvm.load %a : !llvm.ptr -> !llvm.ptr
%v = llvm.load %p : !llvm.ptr -> i32
memref.store %v, %m[] : memref<i32>
}
linalg.yield %z : i32 }
return
}
