func.func private @putchar(i32) -> i32 attributes {llvm.emit_c_interface}
llvm.func @puts(!llvm.ptr) -> i32
llvm.mlir.global private constant @s("\00")
func.func @k(%x: i64) -> i64 {
  %c1 = arith.constant 1 : i64
  %odd = arith.ori %x, %c1 : i64
  %q = arith.divui %c1, %odd : i64
  %t = arith.trunci %x : i64 to i8
  %a = arith.extui %t : i8 to i32
  %sq = arith.muli %a, %a : i32
  %k = arith.constant 5 : i32
  %never = arith.cmpi eq, %sq, %k : i32
  %c = arith.constant 65 : i32
  scf.if %never {
    %v = func.call @putchar(%c) : (i32) -> i32
  }
  %p = llvm.mlir.addressof @s : !llvm.ptr
  %u = llvm.call @puts(%p) : (!llvm.ptr) -> i32
  return %x : i64
}
