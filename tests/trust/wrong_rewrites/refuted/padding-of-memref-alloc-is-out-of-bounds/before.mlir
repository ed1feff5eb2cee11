func.func @f() -> i32 {
  %m = memref.alloc() {alignment = 4096} : memref<4xi32>
  %d = builtin.unrealized_conversion_cast %m : memref<4xi32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %a = llvm.extractvalue %d[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %b = llvm.extractvalue %d[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %g = llvm.getelementptr inbounds %a[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %ai = llvm.ptrtoint %a : !llvm.ptr to i64
  %bi = llvm.ptrtoint %b : !llvm.ptr to i64
  %gi = llvm.ptrtoint %g : !llvm.ptr to i64
  %r = llvm.sub %gi, %ai : i64
  %pad = llvm.sub %bi, %ai : i64
  %z = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %ok = arith.cmpi eq, %r, %one : i64
  cf.assert %ok, "x"
  %has = arith.cmpi sgt, %pad, %z : i64
  %x = arith.extui %has : i1 to i32
  %y = arith.constant 0 : i32
  memref.dealloc %m : memref<4xi32>
  return %x : i32
}
