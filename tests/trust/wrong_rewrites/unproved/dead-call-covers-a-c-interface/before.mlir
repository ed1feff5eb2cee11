llvm.func @puts(!llvm.ptr) -> i32
llvm.mlir.global private constant @s("\00")
func.func @k(%x: i64) -> i64 {
  %c1 = arith.constant 1 : i64
  %odd = arith.ori %x, %c1 : i64
  %q = arith.divui %c1, %odd : i64
  %p = llvm.mlir.addressof @s : !llvm.ptr
  %u = llvm.call @puts(%p) : (!llvm.ptr) -> i32
  return %x : i64
}
