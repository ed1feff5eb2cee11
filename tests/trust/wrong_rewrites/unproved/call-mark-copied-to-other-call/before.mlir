func.func private @ext(i32) -> i32
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c7 = arith.constant 7 : i32
  %a = call @ext(%c0) {res_attrs = [{llvm.range = #llvm.constant_range<i32, 0, 8>}]} : (i32) -> i32
  %b = call @ext(%x) : (i32) -> i32
  %s = arith.divui %b, %c7 : i32
  %t = arith.divui %s, %c7 : i32
  %r = arith.addi %a, %t : i32
  return %r : i32
}
