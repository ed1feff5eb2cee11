func.func private @putchar(i32) -> i32
llvm.func @puts(!llvm.ptr) -> i32
llvm.mlir.global private constant @s("\00")
func.func @k(%x: i64) -> i64 {
 %f = arith.constant false
 %c = arith.constant 65 : i32
 scf.if %f {
  %v = func.call @putchar(%c) : (i32) -> i32
 }
 %p = llvm.mlir.addressof @s : !llvm.ptr
 %u = llvm.call @puts(%p) : (!llvm.ptr) -> i32
 return %x : i64
}
