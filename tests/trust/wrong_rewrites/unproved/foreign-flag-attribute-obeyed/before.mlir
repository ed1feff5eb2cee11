func.func @f(%a: i32) -> i1 {
  %c = arith.constant 1 : i32
  %s = "arith.addi"(%a, %c) <{}> {overflowFlags = #llvm.overflow<nsw>} : (i32, i32) -> i32
  %r = arith.cmpi sgt, %s, %a : i32
  return %r : i1
}
