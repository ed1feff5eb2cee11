func.func private @e(memref<*xi64>, memref<*xi64>)
func.func @f(%a: memref<4xi64>, %b: memref<8xi64>) {
%c0 = llvm.mlir.constant(0 : i64) : i64
%c1 = llvm.mlir.constant(1 : i64) : i64
%c4 = llvm.mlir.constant(4 : i64) : i64
%c8 = llvm.mlir.constant(8 : i64) : i64
%c32 = llvm.mlir.constant(32 : i64) : i64
%room = llvm.alloca %c1 x !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> : (i64) -> !llvm.ptr
%du = builtin.unrealized_conversion_cast %a : memref<4xi64> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
llvm.store %du, %room : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>, !llvm.ptr
%pu = llvm.mlir.poison : !llvm.struct<(i64, ptr)>
%qu = llvm.insertvalue %c1, %pu[0] : !llvm.struct<(i64, ptr)>
%ru = llvm.insertvalue %room, %qu[1] : !llvm.struct<(i64, ptr)>
%u = builtin.unrealized_conversion_cast %ru : !llvm.struct<(i64, ptr)> to memref<*xi64>
%dv = builtin.unrealized_conversion_cast %b : memref<8xi64> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
llvm.store %dv, %room : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>, !llvm.ptr
%pv = llvm.mlir.poison : !llvm.struct<(i64, ptr)>
%qv = llvm.insertvalue %c1, %pv[0] : !llvm.struct<(i64, ptr)>
%rv = llvm.insertvalue %room, %qv[1] : !llvm.struct<(i64, ptr)>
%v = builtin.unrealized_conversion_cast %rv : !llvm.struct<(i64, ptr)> to memref<*xi64>
func.call @e(%u, %v) : (memref<*xi64>, memref<*xi64>) -> ()
return
}
